const DAY_MS = 86_400_000;

/** In UTC, as usage is counted. */
const dayOf = (ms: number): string => new Date(ms).toISOString().slice(0, 10);

export const daysAgo = (count: number): string => dayOf(Date.now() - count * DAY_MS);

/** With both ends. */
export function daysBetween(from: string, to: string): string[] {
  const start = Date.parse(from);
  const length = (Date.parse(to) - start) / DAY_MS + 1;
  return Array.from({ length }, (_, index) => dayOf(start + index * DAY_MS));
}
