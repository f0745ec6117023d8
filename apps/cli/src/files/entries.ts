import { type Issue, LIMITS } from '#protocol';
import { formatPath, isTooDeep } from '#util/json';
import type { Entry } from './faults.js';

/** From here on a number is spelt with an exponent, and so is a measure and not an id. */
const EXPONENT_FROM = 1e21;

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function joinPath(start: string, rest = ''): string {
  return start && rest && !rest.startsWith('[') ? `${start}.${rest}` : start + rest;
}

/** For a path that is not known, such as a missing field's, it gives the position of what would hold it. */
export function nearestKnown(positions: ReadonlyMap<string, number>, path: string): number | undefined {
  let known = path;
  while (known && !positions.has(known)) known = known.replace(/[.[]?[^.[]*$/, '');
  return positions.get(known);
}

/** The part of `whole` at a path, with lines that are still the file's. */
export function partOf<Value>(whole: Entry, at: string, value: Value): Entry<Value> {
  return { value, lineOf: (path) => whole.lineOf(joinPath(at, path)) };
}

/** A list's items; anything else is its own only item. */
export function itemsOf(whole: Entry): Entry[] {
  if (!Array.isArray(whole.value)) return [whole];
  return whole.value.map((item: unknown, index) => partOf(whole, `[${index}]`, item));
}

function numberIssues(value: unknown, path: PropertyKey[]): Issue[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => numberIssues(item, [...path, index]));
  if (isMapping(value)) return Object.keys(value).flatMap((key) => numberIssues(value[key], [...path, key]));
  if (typeof value !== 'number') return [];

  const at = (message: string) => [{ path: formatPath(path), message }];
  if (!Number.isFinite(value)) return at(`JSON has no number ${value}`);
  // A spreadsheet may have rounded an id before it was saved, as in 1.23457E+18.
  const isRounded = Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) < EXPONENT_FROM;
  return isRounded ? at('has too many digits to be kept as a number; send it as a string') : [];
}

/** What would be changed or refused on its way to the supervisor as JSON. */
export function jsonIssues(value: unknown): Issue[] {
  if (isTooDeep(value)) return [{ path: '', message: `it nests deeper than ${LIMITS.jsonDepth} levels` }];
  return numberIssues(value, []);
}
