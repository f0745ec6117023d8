import type { Batch } from './reseal-batch.js';

/** How far the re-encryption has got. It goes through every sealed column, again until a pass finds nothing. */
export interface Progress {
  pass: number;
  /** TABLE.COLUMN, or null once the pass is through. */
  column: string | null;
  after: string[] | null;
  /** In this pass. */
  scanned: number;
  found: number;
  /** The pass began when nothing could be sealed with an old secret any more. */
  isConclusive: boolean;
  /** In milliseconds, by the database's clock. */
  notBefore: number;
  /** In all passes. */
  resealed: number;
  /** By column, in this pass. */
  unreadable: Record<string, number>;
}

export function nextPass(earlier: Progress | null, column: string, isConclusive: boolean): Progress {
  return {
    pass: (earlier?.pass ?? 0) + 1,
    column,
    after: null,
    scanned: 0,
    found: 0,
    isConclusive,
    notBefore: 0,
    resealed: earlier?.resealed ?? 0,
    unreadable: {},
  };
}

export function afterBatch(progress: Progress, batch: Batch, columns: string[]): Progress {
  const column = progress.column ?? '';
  const unreadable = (progress.unreadable[column] ?? 0) + batch.unreadable;
  return {
    ...progress,
    column: batch.last ? column : (columns[columns.indexOf(column) + 1] ?? null),
    after: batch.last,
    scanned: progress.scanned + batch.scanned,
    found: progress.found + batch.found,
    resealed: progress.resealed + batch.resealed,
    unreadable: unreadable > 0 ? { ...progress.unreadable, [column]: unreadable } : progress.unreadable,
  };
}

export const isClean = ({ column, found, isConclusive }: Progress) => !column && found === 0 && isConclusive;
