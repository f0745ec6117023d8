import type { Issue } from '#protocol';
import type { Schema } from '../schema.js';
import { AttemptError } from '../failure.js';
import { toJsonSchema } from '../json-schema.js';

export interface ToolResult {
  content: string;
  isError?: boolean;
}

/** One tool as the model is offered it, of whatever kind it is. */
export interface Offer {
  name: string;
  description: string;
  /** JSON Schema, for the model. */
  input: Record<string, unknown>;
  /** The name of its MCP server. */
  source?: string;
  approve?: boolean;
  /** What is wrong with some arguments. A child's or a server's are checked where they arrive. */
  issuesWith?(input: unknown): Promise<Issue[] | undefined>;
  /** Carries out one call as the step of this name. */
  use(step: string, input: unknown): Promise<ToolResult>;
}

/** In the agent's own code, so a retry would only meet it again. */
export const mistake = (message: string) => new AttemptError('agent_error', message, false);

/** Without the keywords that some providers refuse. */
export function schemaForModel(schema: Schema): Record<string, unknown> {
  const json = toJsonSchema(schema, 'input') as Record<string, unknown> | undefined;
  if (!json) throw mistake('A model needs a schema that can export itself as JSON Schema, as zod 4 can.');
  return { ...json, $schema: undefined, 'x-derived': undefined };
}

export const asContent = (value: unknown) =>
  typeof value === 'string' ? value : JSON.stringify(value ?? null);

/** Providers take only objects as arguments, so anything else is asked for as the field `input` of one. */
export function asArguments(schema: Record<string, unknown> | undefined): {
  input: Record<string, unknown>;
  unwrap: (given: unknown) => unknown;
} {
  if (!schema || schema.type === 'object') {
    return { input: { type: 'object', properties: {}, ...schema }, unwrap: (given) => given };
  }
  const { $defs, ...inner } = schema;
  return {
    input: { type: 'object', properties: { input: inner }, required: ['input'], $defs },
    unwrap: (given) => (given as { input?: unknown } | null)?.input,
  };
}
