import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Issue } from '#protocol';
import { formatPath } from '#util/json';
import { isStandardSchema, type Schema } from './schema.js';

export type Validated = { value: unknown; issues?: undefined } | { issues: Issue[] };

const MAX_ISSUES = 10;

/** Applies a schema's defaults, transforms and refinements. The paths of its issues start at `root`. */
export async function applySchema(
  schema: StandardSchemaV1,
  value: unknown,
  root: string,
): Promise<Validated> {
  const result = await schema['~standard'].validate(value);
  if (!result.issues) return { value: result.value };
  const issues = result.issues.slice(0, MAX_ISSUES).map(({ path = [], message }) => {
    const keys = path.map((part) => (typeof part === 'object' ? part.key : part));
    return { path: formatPath([root, ...keys]), message };
  });
  return { issues };
}

const compiled = new WeakMap<object, (value: unknown, root: string) => Issue[]>();

/** As `applySchema`, and for JSON Schema too, whose library is loaded only then. */
export async function validate(schema: Schema, value: unknown, root: string): Promise<Validated> {
  if (isStandardSchema(schema)) return applySchema(schema, value, root);
  const check = compiled.get(schema) ?? (await import('#validation/schema-check')).compileSchema(schema);
  compiled.set(schema, check);
  const issues = check(value, root);
  return issues.length > 0 ? { issues } : { value };
}
