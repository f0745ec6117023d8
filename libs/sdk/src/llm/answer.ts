import { describeIssues } from '#protocol/errors';
import { LIMITS } from '#protocol/limits';
import { isTooDeep } from '#util/json';
import { messageOf } from '#util/text';
import { conform } from '../conform.js';
import type { Schema } from '../schema.js';

export type Reading<Value> = { value: Value; problem?: undefined } | { problem: string };

/** Reads JSON that a model wrote. `root` names it in what is wrong, which is worded for the model. */
export async function readJson(
  text: string,
  schema: Schema | undefined,
  root: string,
): Promise<Reading<unknown>> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return { problem: `${root}: is not valid JSON: ${messageOf(error)}` };
  }
  if (isTooDeep(value)) return { problem: `${root}: is nested more than ${LIMITS.jsonDepth} levels deep` };
  const result = schema ? await conform(schema, value, root) : { value };
  return result.issues ? { problem: describeIssues(result.issues) } : result;
}

/** Many models put JSON into a Markdown code block, whatever they are told. */
export function withoutFence(text: string): string {
  const start = /^```\w*$/m.exec(text);
  const end = text.lastIndexOf('```');
  return start && end > start.index ? text.slice(start.index + start[0].length, end) : text;
}
