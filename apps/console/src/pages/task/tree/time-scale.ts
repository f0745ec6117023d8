// Hours of waiting for a person would squeeze the seconds of work into a pixel. So long idle times are folded.
import { formatDuration } from '#util/text';
import type { Interval, Span } from './spans.js';

const MAX_FOLDS = 3;
const SHORTEST_FOLD_MS = 5000;
/** Of the whole width. */
const FOLD_SHARE = 0.09;
const STEPS_MS = [
  1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 3e4, 6e4, 12e4, 3e5, 6e5, 18e5, 36e5,
];

/** Its place is given in shares of the width. */
export interface Stretch extends Interval {
  isFolded: boolean;
  left: number;
  width: number;
}

export interface TimeScale {
  stretches: Stretch[];
  /** From 0 to 1. */
  placeOf: (time: number) => number;
}

/** The times in which nothing in the tree was running. */
export function idleTimes(spans: [Span, ...Span[]]): Interval[] {
  const [{ start, end }] = spans;
  const busy = spans.flatMap(({ segments }) => segments.filter(({ phase }) => phase === 'running'));
  const idle: Interval[] = [];
  let since = start;
  for (const segment of busy.sort((a, b) => a.start - b.start)) {
    if (segment.start > since) idle.push({ start: since, end: segment.start });
    since = Math.max(since, segment.end);
  }
  return since < end ? [...idle, { start: since, end }] : idle;
}

const length = ({ start, end }: Interval) => end - start;
const totalOf = (intervals: Interval[]) => intervals.reduce((sum, each) => sum + length(each), 0);

function foldsOf(whole: Interval, idleTimes: Interval[]): Interval[] {
  const idle = idleTimes.map(({ start, end }) => ({ start, end: Math.min(end, whole.end) }));
  const busyMs = length(whole) - totalOf(idle);
  const long = idle.filter((each) => busyMs > 0 && length(each) > Math.max(busyMs, SHORTEST_FOLD_MS));
  const longest = long.sort((a, b) => length(b) - length(a)).slice(0, MAX_FOLDS);
  return longest.sort((a, b) => a.start - b.start);
}

export function scaleOf(whole: Interval, idle: Interval[]): TimeScale {
  const folds = foldsOf(whole, idle);
  const sharePerMs = (1 - folds.length * FOLD_SHARE) / Math.max(length(whole) - totalOf(folds), 1);
  const stretches: Stretch[] = [];
  let [start, left] = [whole.start, 0];
  function extendTo(end: number, isFolded: boolean) {
    if (end <= start) return;
    const width = isFolded ? FOLD_SHARE : (end - start) * sharePerMs;
    stretches.push({ start, end, isFolded, left, width });
    [start, left] = [end, left + width];
  }
  for (const fold of folds) {
    extendTo(fold.start, false);
    extendTo(fold.end, true);
  }
  extendTo(whole.end, false);

  function placeOf(time: number): number {
    const stretch = stretches.find(({ end }) => time <= end);
    if (!stretch) return left;
    return stretch.left + (stretch.width * Math.max(0, time - stretch.start)) / length(stretch);
  }
  return { stretches, placeOf };
}

/** Round times that are at least `gap` of the width apart. After a fold they count from its end. */
export function ticksOf({ stretches, placeOf }: TimeScale, gap: number): { place: number; label: string }[] {
  return stretches.flatMap((stretch) => {
    if (stretch.isFolded) return [];
    const leastMs = (length(stretch) * gap) / stretch.width;
    const stepMs = STEPS_MS.find((ms) => ms >= leastMs) ?? Math.ceil(leastMs / 36e5) * 36e5;
    // The last needs room for its label.
    const count = Math.ceil((length(stretch) - leastMs * 0.7) / stepMs);
    return Array.from({ length: count }, (_, index) => ({
      place: placeOf(stretch.start + index * stepMs),
      label: `${stretch.left > 0 ? '+' : ''}${index === 0 ? '0' : formatDuration(index * stepMs)}`,
    }));
  });
}
