import { Ajv2020, type ErrorObject } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import type { Issue } from './errors.js';
import { formatPath } from './json.js';
import { shorten } from './text.js';

/** Gives what is wrong with a value, with paths that start at `root`; nothing if it fits. */
export type SchemaCheck = (value: unknown, root: string) => Issue[];

// JSON Schema patterns are Unicode patterns, but a zod schema's may be valid only without that flag.
function compilePattern(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}

function toIssue(error: ErrorObject, root: string): Issue {
  const params = error.params as Record<string, unknown>;
  const keys = error.instancePath
    .split('/')
    .slice(1)
    .map((key) => (/^\d+$/.test(key) ? Number(key) : key.replaceAll('~1', '/').replaceAll('~0', '~')));
  const at = (message: string, ...below: string[]) => ({
    path: shorten(formatPath([root, ...keys, ...below]), 200),
    message,
  });

  if (error.keyword === 'required') return at('is required', String(params.missingProperty));
  if (error.keyword === 'additionalProperties') return at('unknown field', String(params.additionalProperty));
  if (error.keyword === 'enum') return at(`must be one of ${JSON.stringify(params.allowedValues)}`);
  return at(error.message ?? `breaks the rule "${error.keyword}"`);
}

/** Compiles an agent's JSON Schema (2020-12). Throws if the schema itself is wrong. */
export function compileSchema(schema: Record<string, unknown> | undefined): SchemaCheck {
  if (!schema) return () => [];
  // One instance for each schema, so that agents cannot clash over an `$id` and a dropped schema is freed.
  const ajv = new Ajv2020({
    strict: false,
    logger: false,
    meta: false,
    validateSchema: false,
    ownProperties: true,
    code: { regExp: Object.assign(compilePattern, { code: 'compilePattern' }) },
  });
  formats.default(ajv);
  const validate = ajv.compile(schema);
  return (value, root) =>
    validate(value) ? [] : (validate.errors ?? []).map((error) => toIssue(error, root));
}
