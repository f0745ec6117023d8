import { createContext, Script } from 'node:vm';
import { Ajv2020, type ErrorObject } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import type { Issue } from './errors.js';
import { formatPath } from './json.js';
import { shorten } from './text.js';
import { isDerived } from './derived-schema.js';

/** Gives what is wrong with a value, with paths that start at `root`; nothing if it fits. */
export type SchemaCheck = (value: unknown, root: string) => Issue[];

const PATTERN_LIMIT_MS = 500;
const limited = { script: new Script('action()'), context: createContext() };

/** A pattern can backtrack for hours on a short text, and only `vm` can interrupt that. */
function withTimeLimit(check: SchemaCheck): SchemaCheck {
  return (value, root) => {
    limited.context.action = () => check(value, root);
    try {
      return limited.script.runInContext(limited.context, { timeout: PATTERN_LIMIT_MS }) as Issue[];
    } catch {
      return [
        {
          path: root,
          message: `could not be checked in ${PATTERN_LIMIT_MS}ms, because a pattern is too slow`,
        },
      ];
    } finally {
      limited.context.action = undefined;
    }
  };
}

// JSON Schema patterns are Unicode patterns, but a zod schema's may be valid only without that flag.
function compilePattern(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}

const OPTIONS = {
  strict: false,
  logger: false,
  meta: false,
  validateSchema: false,
  ownProperties: true,
  code: { regExp: Object.assign(compilePattern, { code: 'compilePattern' }) },
} as const;

/** JSON Schema ignores a keyword that it does not know, so a misspelt one checks nothing. */
export function unknownKeywordsIn(schema: Record<string, unknown> | undefined): string[] {
  if (!schema || isDerived(schema)) return [];
  const found: string[] = [];
  const note = (message: unknown) =>
    found.push(...(/(?<=unknown keyword: ")(?!x-).*(?=")/.exec(String(message)) ?? []));
  const logger = { log: note, warn: note, error: note };
  new Ajv2020({ ...OPTIONS, strictSchema: 'log', validateFormats: false, logger }).compile(schema);
  return found;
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
  const ajv = new Ajv2020(OPTIONS);
  // A library's formats are not the standard's. It spells the others out as patterns.
  if (isDerived(schema)) ajv.addFormat('uri', (text) => URL.canParse(text));
  else formats.default(ajv);
  const validate = ajv.compile(schema);
  const check: SchemaCheck = (value, root) =>
    validate(value) ? [] : (validate.errors ?? []).map((error) => toIssue(error, root));
  return /"pattern(Properties)?":/.test(JSON.stringify(schema)) ? withTimeLimit(check) : check;
}

/** An output that the agent's own schema has passed needs no second opinion. */
export function compileOutputSchema(schema: Record<string, unknown> | undefined): SchemaCheck {
  return compileSchema(schema && isDerived(schema) ? undefined : schema);
}
