import type { StandardSchemaV1 } from '@standard-schema/spec';

/** A zod schema (or any Standard Schema), or JSON Schema 2020-12. */
export type Schema<Parsed = unknown, Raw = unknown> = StandardSchemaV1<Raw, Parsed> | Record<string, unknown>;

export function isStandardSchema(schema: unknown): schema is StandardSchemaV1 {
  return Object(schema) === schema && '~standard' in (schema as object);
}
