import { z } from 'zod';
import { type Issue, Refusal, REFUSAL_STATUS, type RefusalCode } from './errors.js';
import { formatPath } from './json.js';
import { shorten } from './text.js';

const MAX_ISSUES = 10;

function explain(issue: z.core.$ZodIssue): Issue[] {
  const at = (path: PropertyKey[], message: string) => ({ path: shorten(formatPath(path), 200), message });
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.slice(0, MAX_ISSUES).map((key) => at([...issue.path, key], 'unknown field'));
  }
  if (issue.code === 'invalid_key') return issue.issues.map(({ message }) => at(issue.path, message));
  return [at(issue.path, issue.message)];
}

export function issuesOf(error: z.ZodError): Issue[] {
  return error.issues.slice(0, MAX_ISSUES).flatMap(explain).slice(0, MAX_ISSUES);
}

/** Parses part of a request, or refuses it by naming each wrong field. */
export function parseRequest<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const issues = issuesOf(result.error);
  throw Refusal.of('invalid_request', issues);
}

/** The body of every refusal (RFC 9457). */
export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string(),
    code: z.enum(Object.keys(REFUSAL_STATUS) as RefusalCode[]),
    issues: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
  })
  .meta({ id: 'Problem' });
export type Problem = z.output<typeof problemSchema>;
