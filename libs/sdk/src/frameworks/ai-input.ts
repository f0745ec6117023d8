// The AI SDK has parsed a call's input before the tool gets it, so a person's edit of it must be parsed here.
import type { Schema, Tool } from 'ai';
import stringify from 'safe-stable-stringify';
import { describeIssues } from '#protocol/errors';
import { toJsonSchema } from '../json-schema.js';
import { isStandardSchema } from '../schema.js';
import { applySchema } from '../validate.js';

type WithSchema = Pick<Tool<unknown, unknown>, 'inputSchema'>;

/** The SDK's own kind of schema may be lazy. */
const unwrap = ({ inputSchema }: WithSchema) =>
  (typeof inputSchema === 'function' ? inputSchema() : inputSchema) as Schema;

/** Throws if the edit does not fit. */
export async function parseEdit(tool: WithSchema, edited: unknown): Promise<unknown> {
  if (isStandardSchema(tool.inputSchema)) {
    const result = await applySchema(tool.inputSchema, edited, 'input');
    if (result.issues)
      throw new Error(`A person's edit does not fit the tool. ${describeIssues(result.issues)}`);
    return result.value;
  }
  const result = (await unwrap(tool).validate?.(edited)) ?? { success: true, value: edited };
  if (!result.success) throw result.error;
  return result.value;
}

/** If parsing changes the input, as from dollars to cents, it would change an edit once more. Then none is taken. */
export async function editSchemaOf(tool: WithSchema, input: unknown): Promise<unknown> {
  const parsed = await parseEdit(tool, input).catch(() => undefined);
  if (stringify(parsed) !== stringify(input)) return { const: input };
  return isStandardSchema(tool.inputSchema)
    ? toJsonSchema(tool.inputSchema, 'input')
    : unwrap(tool).jsonSchema;
}
