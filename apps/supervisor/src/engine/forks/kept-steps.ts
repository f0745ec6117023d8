// Which of its origin's steps come before the one that a fork starts from.
import type { StepRow } from '../steps/store/index.js';

/** A reply of the gateway has no position, and stands after the step that had last ended when it was asked for. */
const placeOf = ({ kind, position, askedAfter }: StepRow) =>
  kind === 'model' ? (askedAfter ?? 0) + 0.5 : (position ?? Infinity);

/** In order. `replies` names those of the gateway that may be kept, in their order. */
export function stepsBefore(from: StepRow | undefined, steps: StepRow[], replies: string[]): StepRow[] {
  if (!from) return [];
  const ranks = new Map(replies.map((name, rank) => [name, rank]));
  const rankOf = ({ name }: StepRow) => ranks.get(name) ?? Infinity;
  const compare = (a: StepRow, b: StepRow) => placeOf(a) - placeOf(b) || rankOf(a) - rankOf(b);
  return steps
    .filter(({ kind, name, position, redo }) =>
      kind === 'model' ? ranks.has(name) : position !== null && !redo,
    )
    .filter((step) => compare(step, from) < 0)
    .sort(compare);
}
