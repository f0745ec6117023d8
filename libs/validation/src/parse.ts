import type { z } from 'zod';
import { type Issue, Refusal } from '#protocol/errors';
import { formatPath } from '#util/json';
import { shorten } from '#util/text';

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
