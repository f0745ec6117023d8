import { LIMITS, type Page } from '#protocol';

/** The limit, or fewer if their payloads would make the answer too large; always at least one. */
export function withinPageBytes(found: { bytes: number }[], limit: number): number {
  let total = 0;
  const last = found.findIndex(({ bytes }) => (total += bytes) > LIMITS.pageBytes);
  return last === -1 ? limit : Math.min(limit, last + 1);
}

/** Makes a page from up to `limit + 1` items; the extra one only shows that there is more. */
export function toPage<Item>(found: Item[], limit: number, cursorOf: (item: Item) => string): Page<Item> {
  const items = found.slice(0, limit);
  const last = items.at(-1);
  return { items, next: found.length > limit && last ? cursorOf(last) : null };
}
