// The tools, as a client is shown them.
import type { Tool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { idSchema, LIMITS, type Manifest } from '#protocol';
import { parseRequest } from '#validation/parse';
import { asProperty, type JsonObjectSchema, plain, withoutBooleans } from './schemas.js';
import { resultSchemaFor } from './tool-results.js';

export const GET_TASK = 'get_task';
export const CANCEL_TASK = 'cancel_task';

const taskId = idSchema.meta({ description: 'The `taskId` that an earlier call gave' });

export const getArgumentsSchema = z.strictObject({
  taskId,
  wait: z
    .number()
    .min(0)
    .max(LIMITS.waitSeconds)
    .optional()
    .meta({ description: 'The most seconds to wait for its end. 0 answers at once' }),
});
export const cancelArgumentsSchema = z.strictObject({ taskId });

function inputSchemaOf(schema: JsonObjectSchema): Tool['inputSchema'] {
  const properties = withoutBooleans(schema.properties ?? {}) as Tool['inputSchema']['properties'];
  return { ...plain(schema), type: 'object', properties };
}

export const GET_TOOL: Tool = {
  name: GET_TASK,
  description: 'Wait a while for a task to end. Gives its output, or else says what it is waiting for.',
  inputSchema: inputSchemaOf(z.toJSONSchema(getArgumentsSchema, { io: 'input' })),
  outputSchema: resultSchemaFor(),
  annotations: { readOnlyHint: true, openWorldHint: false },
};

export const CANCEL_TOOL: Tool = {
  name: CANCEL_TASK,
  description: 'Cancel a task and its descendants.',
  inputSchema: inputSchemaOf(z.toJSONSchema(cancelArgumentsSchema, { io: 'input' })),
  outputSchema: resultSchemaFor(),
  annotations: { destructiveHint: true, idempotentHint: true, openWorldHint: false },
};

/** Prefixes an agent's name that clashes with a built-in tool's. No agent's own name begins with "_". */
const toolNameOf = (agent: string) => (agent === GET_TASK || agent === CANCEL_TASK ? `_${agent}` : agent);

export function agentNameOf(tool: string): string {
  return toolNameOf(tool.slice(1)) === tool ? tool.slice(1) : tool;
}

/**
 * For an agent with no schema. It offers `prompt`, or a model would call an agent that has `instructions` with no
 * input.
 */
const ANY_OBJECT = {
  type: 'object',
  properties: {
    prompt: {
      type: 'string',
      description: "The request in words, unless the tool's description names other arguments",
    },
  },
  additionalProperties: true,
};

/** Arguments are always an object, so any other input is their field `input`. */
const isWrapped = (input: JsonObjectSchema) => input.type !== 'object';

function argumentsSchemaOf(input: JsonObjectSchema = ANY_OBJECT): Tool['inputSchema'] {
  if (!isWrapped(input)) return inputSchemaOf(input);
  return inputSchemaOf({ properties: { input: asProperty('input', input) }, required: ['input'] });
}

export function toolOf({ name, description, input, output }: Manifest): Tool {
  return {
    name: toolNameOf(name),
    description: description || `Run the agent "${name}".`,
    inputSchema: argumentsSchemaOf(input),
    outputSchema: resultSchemaFor(output),
  };
}

const wrapperSchema = z.strictObject({
  input: z.unknown().refine((input) => input !== undefined, 'is required'),
});

export function inputOf({ input = ANY_OBJECT }: Manifest, args: Record<string, unknown>): unknown {
  return isWrapped(input) ? parseRequest(wrapperSchema, args).input : args;
}
