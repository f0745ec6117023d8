import type { Page } from '#protocol';

/** Makes a page from up to `limit + 1` items; the extra one only shows that there is more. */
export function toPage<Item>(found: Item[], limit: number, cursorOf: (item: Item) => string): Page<Item> {
  const items = found.slice(0, limit);
  const last = items.at(-1);
  return { items, next: found.length > limit && last ? cursorOf(last) : null };
}
