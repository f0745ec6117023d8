// Tells the values that JSON carries from those that it would turn into `{}` or `null`. It also runs in a browser.
import { formatPath, MAX_JSON_DEPTH } from './json.js';
import { shorten } from './text.js';

const MAX_PATH_CHARS = 500;

/** Of any realm: a test runner such as Jest has an `Object` of its own. */
export function isPlainObject(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The names of the methods and getters that a value has from its classes, other than `Object` and `Array`. */
export function inheritedNames(value: object): string[] {
  const names: string[] = [];
  let prototype = value;
  while (!isPlainObject(prototype)) {
    prototype = Object.getPrototypeOf(prototype) as object;
    if (Array.isArray(prototype)) break;
    names.push(...Object.getOwnPropertyNames(prototype));
  }
  return names.filter((name) => name !== 'constructor');
}

const tagOf = (value: object) => Object.prototype.toString.call(value).slice(8, -1);

/** Such as "a Map". */
export function kindOf(value: object): string {
  const { constructor } = value as { constructor?: unknown };
  const name = (typeof constructor === 'function' && constructor.name) || tagOf(value);
  return `${/^[AEIO]/.test(name) ? 'an' : 'a'} ${name}`;
}

/** What a value is, if its own fields are not its data: a function, a promise, a stream, a `Response` and the like. */
export function opaqueKindOf(value: unknown): string | undefined {
  if (typeof value === 'function' || typeof value === 'symbol') return `a ${typeof value}`;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return undefined;
  if (typeof (value as { then?: unknown }).then === 'function') return 'a promise';
  if (isPlainObject(value)) return undefined;
  const names = inheritedNames(value);
  if (names.includes('pipe') && names.includes('on')) return 'a stream';
  return names.length > 0 && Object.keys(value).length === 0 ? kindOf(value) : undefined;
}

/** What the value's `toJSON` gives, or else the value. */
export function jsonFormOf(value: unknown, key: string | number): unknown {
  if (value === null || value === undefined) return value;
  const { toJSON } = value as { toJSON?: unknown };
  return typeof toJSON === 'function' ? toJSON.call(value, String(key)) : value;
}

/** Whether JSON gives it back just as it is, but for fields that are undefined. False too past either limit. */
export function isPlainJson(root: unknown, maxValues: number, maxDepth: number): boolean {
  let valuesLeft = maxValues;
  function isPlain(value: unknown, levelsLeft: number): boolean {
    if (--valuesLeft < 0) return false;
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return true;
    if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
    if (typeof value !== 'object' || levelsLeft === 0) return false;

    if (Array.isArray(value)) {
      // Only the prototype of a plain array is an array itself.
      if (!Array.isArray(Object.getPrototypeOf(value))) return false;
      for (const item of value) if (!isPlain(item, levelsLeft - 1)) return false;
      return Object.values(value).length === value.length;
    }
    if (!isPlainObject(value)) return false;
    const fields: unknown[] = Object.values(value);
    if (fields.length !== Object.getOwnPropertyNames(value).length) return false;
    return fields.every((field) => field === undefined || isPlain(field, levelsLeft - 1));
  }
  try {
    return isPlain(root, maxDepth);
  } catch {
    // It holds a proxy or a getter that refuses to be read.
    return false;
  }
}

/** A part of a value that JSON cannot carry. */
export class NotJsonError extends Error {
  readonly path: string;

  constructor(
    path: readonly PropertyKey[],
    readonly problem: string,
  ) {
    const shown = shorten(formatPath(path), MAX_PATH_CHARS);
    super(shown ? `${shown}: ${problem}` : problem);
    this.path = shown;
  }
}

/** These may have fields of their own, but keep their contents elsewhere. */
const hasHiddenContents = (value: object) =>
  ArrayBuffer.isView(value) || value instanceof Error || ['Map', 'Set', 'Error'].includes(tagOf(value));

function lostKindOf(given: unknown, form: unknown): string | undefined {
  if (typeof form === 'number') return Number.isFinite(form) ? undefined : String(form);
  if (typeof form === 'bigint') return 'a BigInt';
  if (form === null)
    return given !== null && tagOf(given as object) === 'Date' ? 'an invalid Date' : undefined;
  if (typeof form === 'object' && !Array.isArray(form) && !isPlainObject(form) && hasHiddenContents(form))
    return kindOf(form);
  return opaqueKindOf(form);
}

function assertCarried(given: unknown, path: (string | number)[], ancestors: object[]): void {
  if (typeof given === 'string' || typeof given === 'boolean') return;
  const form = jsonFormOf(given, path.at(-1) ?? '');
  const lost = lostKindOf(given, form);
  if (lost) throw new NotJsonError(path, `is ${lost}, which JSON cannot hold`);
  if (typeof form !== 'object' || form === null) return;
  if (ancestors.includes(form)) throw new NotJsonError(path, 'is a circular reference');
  if (ancestors.length === MAX_JSON_DEPTH)
    throw new NotJsonError(path, `is nested more than ${MAX_JSON_DEPTH} levels deep`);

  ancestors.push(form);
  for (const key of Array.isArray(form) ? form.keys() : Object.keys(form)) {
    path.push(key);
    assertCarried((form as Record<string, unknown>)[key], path, ancestors);
    path.pop();
  }
  ancestors.pop();
}

/**
 * As `JSON.stringify`, but it throws a `NotJsonError` where that would lose data. The error's path starts at `root`.
 * `undefined` is left out of an object, and is `null` elsewhere.
 */
export function stringifyExactly(value: unknown, root?: string): string {
  const check = () => assertCarried(value, root ? [root] : [], []);
  let json: string;
  try {
    json = JSON.stringify([value]).slice(1, -1);
  } catch (error) {
    // A BigInt or a cycle, for which it names no path. After a `RangeError` the value is too large to search.
    if ((error as Partial<Error> | null)?.name === 'TypeError') check();
    throw error;
  }
  check();
  return json;
}
