// Splits a value into its plain JSON view and the annotations that make it the original again.
import type { SuperJSONResult } from 'superjson';
import { isTooDeep } from '#util/json';
import { guardOmissions, type Omission, type Origin } from './omissions.js';
import { Snapshot, tooDeep } from './snapshot.js';
import { createSuperJson } from './superjson.js';

export interface Annotated {
  json: unknown;
  /** Unset if the view is the whole value. */
  annotations?: { meta?: SuperJSONResult['meta']; omissions?: Omission[] };
}

/** Undefined for a value that is clearly over `maxBytes`. */
export function annotate(
  value: unknown,
  maxBytes: number,
  encodeError: (error: Error) => object,
): Annotated | undefined {
  const snapshot = Snapshot.of(value, maxBytes, encodeError);
  if (!snapshot) return undefined;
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
