import { describeIssues } from '#protocol/errors';
import { LIMITS } from '#protocol/limits';
import { isTooDeep } from '#util/json';
import { messageOf } from '#util/text';
import type { Schema } from '../schema.js';
import { validate } from '../validate.js';

export type ParseResult<Value> = { value: Value; problem?: undefined } | { problem: string };

/** Parses and validates JSON that a model wrote. Problems are worded for the model, with paths starting at `root`. */
export async function readJson(
  text: string,
  schema: Schema | undefined,
  root: string,
): Promise<ParseResult<unknown>> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return { problem: `${root}: is not valid JSON: ${messageOf(error)}` };
  }
  if (isTooDeep(value)) return { problem: `${root}: is nested more than ${LIMITS.jsonDepth} levels deep` };
  const result = schema ? await validate(schema, value, root) : { value };
  return result.issues ? { problem: describeIssues(result.issues) } : result;
}

/** Many models put JSON into a Markdown code block, whatever they are told. */
export function withoutFence(text: string): string {
  const start = /^```\w*$/m.exec(text);
  const end = text.lastIndexOf('```');
  return start && end > start.index ? text.slice(start.index + start[0].length, end) : text;
}
