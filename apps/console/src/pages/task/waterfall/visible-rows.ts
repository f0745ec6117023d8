import { hasWords } from '../../../ui/index.js';
import { labelOf } from '../tree/labels.js';
import type { Outline } from '../tree/outline.js';
import type { Span } from '../tree/spans.js';

export const SHOWN = [
  { value: '', label: 'All' },
  { value: 'critical', label: 'Critical path' },
  { value: 'open', label: 'Unfinished' },
  { value: 'failed', label: 'Failed' },
] as const;

export interface RowFilter {
  shown: string;
  words: string;
}

function matches(span: Span, { critical }: Outline, { shown, words }: RowFilter): boolean {
  if (shown === 'critical' && !critical.has(span)) return false;
  if (shown === 'open' && span.end !== Infinity) return false;
  if (shown === 'failed' && (span.step ?? span.task).state !== 'failed') return false;
  if (words === '') return true;
  const { name, note } = labelOf(span);
  return hasWords(words, [name, note, span.step ? '' : span.key]);
}

/** Those that match, with all that is above them, less what is below a closed row. */
export function visibleRows(outline: Outline, filter: RowFilter, closed: ReadonlySet<string>): Span[] {
  const kept = new Set<Span | undefined>();
  for (const span of outline.spans.toReversed()) {
    if (kept.has(span) || matches(span, outline, filter)) kept.add(span).add(span.parent);
  }
  const open = new Set<Span | undefined>([undefined]);
  const rows: Span[] = [];
  for (const span of outline.spans) {
    if (!kept.has(span) || !open.has(span.parent)) continue;
    rows.push(span);
    if (!closed.has(span.key)) open.add(span);
  }
  return rows;
}
