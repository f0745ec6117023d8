import { hash } from 'node:crypto';
import type { BatchResult } from './reencrypt-batch.js';

/** How far the re-encryption has got. It goes through every encrypted column, again until a pass finds nothing. */
export interface ReencryptProgress {
  pass: number;
  /** A key of `passOver`, or null once the pass is through. */
  column: string | null;
  after: string[] | null;
  /** In this pass. */
  scanned: number;
  found: number;
  /** The pass began after the last possible write with an old secret. */
  isConclusive: boolean;
  /** In milliseconds, by the database's clock. */
  notBefore: number;
  /** How many were re-encrypted, in all passes. It is stored under this name. */
  resealed: number;
  /** By column, in this pass. */
  unreadable: Record<string, number>;
}

/**
 * The columns of a pass, in order. Each key ends in a digest of them all. So a release with other columns, or another
 * order, knows none of the keys, and begins the pass anew where it might otherwise skip a column.
 */
export function passOver<Column>(columns: Map<string, Column>): Map<string, Column> {
  const digest = hash('sha256', [...columns.keys()].join()).slice(0, 8);
  return new Map([...columns].map(([name, column]) => [`${name} ${digest}`, column]));
}

export function nextPass(
  earlier: ReencryptProgress | null,
  column: string,
  isConclusive: boolean,
): ReencryptProgress {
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

export function afterBatch(
  progress: ReencryptProgress,
  batch: BatchResult,
  columns: string[],
): ReencryptProgress {
  const column = progress.column ?? '';
  const [name = ''] = column.split(' ');
  const unreadable = (progress.unreadable[name] ?? 0) + batch.unreadable;
  return {
    ...progress,
    column: batch.last ? column : (columns[columns.indexOf(column) + 1] ?? null),
    after: batch.last,
    scanned: progress.scanned + batch.scanned,
    found: progress.found + batch.found,
    resealed: progress.resealed + batch.reencrypted,
    unreadable: unreadable > 0 ? { ...progress.unreadable, [name]: unreadable } : progress.unreadable,
  };
}

export const isClean = ({ column, found, isConclusive }: ReencryptProgress) =>
  !column && found === 0 && isConclusive;
