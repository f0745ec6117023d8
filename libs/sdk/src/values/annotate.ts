// Splits a value into its plain JSON view and the annotations that make it the original again.
import type { SuperJSONResult } from 'superjson';
import { isTooDeep } from '#util/json';
import { isPlainObject } from '#util/json-values';
import { guardOmissions, kindOfStandIn, type Omission, type Origin } from './omissions.js';
import { Snapshot, tooDeep } from './snapshot.js';
import { createSuperJson } from './superjson.js';

export interface Annotated {
  json: unknown;
  /** Unset if the view is the whole value. */
  annotations?: { meta?: SuperJSONResult['meta']; omissions?: Omission[] };
}

/** Whether JSON gives it back as it is, but for fields that are undefined. False too past either limit. */
export function isPlainJson(root: unknown, maxValues: number, maxDepth: number): boolean {
  let valuesLeft = maxValues;
  function isPlain(value: unknown, levelsLeft: number): boolean {
    if (--valuesLeft < 0) return false;
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return true;
    if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
    if (typeof value !== 'object' || levelsLeft === 0 || kindOfStandIn(value)) return false;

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
  return isPlain(root, maxDepth);
}

/** Throws a `TooLargeError` for a value that is clearly over `maxBytes`. */
export function annotate(value: unknown, maxBytes: number, encodeError: (error: Error) => object): Annotated {
  const snapshot = new Snapshot(value, maxBytes, encodeError);
  const { json, meta } = createSuperJson().serialize(snapshot.value);
  // The view of an error, or of what is omitted, has levels of its own.
  if (isTooDeep(json)) throw tooDeep();
  const omissions = snapshot.omissions.length > 0 ? snapshot.omissions : undefined;
  return { json, annotations: (meta ?? omissions) && { meta, omissions } };
}

/** It uses up `json`. */
export function restore(
  { json, annotations: { meta, omissions = [] } = {} }: Annotated,
  origin: Origin,
  decodeError: (json: unknown) => Error,
): unknown {
  const guarded = guardOmissions(json, omissions, origin) as SuperJSONResult['json'];
  return meta
    ? createSuperJson(decodeError).deserialize({ json: guarded, meta }, { inPlace: true })
    : guarded;
}
