export const MAX_JSON_DEPTH = 100;

/** Whether arrays and objects nest deeper than the limit. It never descends past the limit itself. */
export function isTooDeep(value: unknown, levelsLeft = MAX_JSON_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levelsLeft === 0) return true;
  const children: unknown[] = Array.isArray(value) ? value : Object.values(value);
  return children.some((child) => isTooDeep(child, levelsLeft - 1));
}

/** Formats a path into a JSON value as code would: `input.rows[2].name`. */
export function formatPath(path: readonly PropertyKey[]): string {
  const parts = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`));
  return parts.join('').replace(/^\./, '');
}

const keysAndValuesOf = (object: object) => [...Object.keys(object), ...(Object.values(object) as unknown[])];

/** Whether it has more values and characters together than `size`. It stops counting there. */
export function isLargerThan(value: unknown, size: number): boolean {
  const pending = [value];
  let left = size;
  while (pending.length > 0 && left >= 0) {
    const next = pending.pop();
    if (typeof next === 'string') left -= next.length;
    if (typeof next !== 'object' || next === null) continue;
    const children: unknown[] = Array.isArray(next) ? next : keysAndValuesOf(next);
    left -= children.length;
    for (const child of children) pending.push(child);
  }
  return left < 0;
}
