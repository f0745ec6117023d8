// What OpenAI's two APIs have in common.
import type { LanguageModelV3CallOptions as CallOptions } from '@ai-sdk/provider';
import type { Effort } from '#protocol';
import type { ModelConfig } from '../../../../config/index.js';
import { type Call, jsonInstruction, NO_SAMPLING, unlessRefused } from './api-request.js';
import { forGrammar } from './grammar-schema.js';
import { isPlainObject, toObjectSchema } from './schemas.js';

/** Nearest first. A model that has none of them is left at its default. */
const LEVELS: Record<Effort, string[]> = {
  none: ['none', 'minimal', 'low'],
  low: ['low'],
  medium: ['medium'],
  high: ['high'],
};

/** Whether the name is that of one of OpenAI's reasoning models. Unset if it does not tell, as a deployment's never does. */
export function isReasoningGpt({ provider, remoteName }: ModelConfig): boolean | undefined {
  if (provider.kind !== 'openai') return undefined;
  if (/^(ft:)?(chatgpt-|gpt-[34]|gpt-5-chat)/.test(remoteName)) return false;
  return /^(ft:)?(o\d|gpt-\d)/.test(remoteName) || undefined;
}

export function levelsOf(model: ModelConfig, effort: Effort | undefined): string[] {
  const { remoteName: name } = model;
  const reasons = isReasoningGpt(model);
  if (!effort || reasons === false) return [];
  if (effort !== 'none') return LEVELS[effort];
  // Ollama does not refuse `none` for gpt-oss, which cannot stop thinking, but leaves it at its default.
  if (name.includes('gpt-oss') || (reasons && name.startsWith('o'))) return LEVELS.low;
  return reasons && /^gpt-5(-|$)/.test(name) ? ['minimal', 'low'] : LEVELS.none;
}

/** A reasoning model takes a temperature only while it does not think. */
export function samplingOf(call: Call, level: unknown) {
  return isReasoningGpt(call.model) && level !== 'none' ? NO_SAMPLING : unlessRefused(call, level);
}

/** OpenAI refuses the field in a request with no tools. */
export const parallelToolCallsOf = ({ tools, parallelToolCalls }: Call['params']) =>
  tools?.length ? parallelToolCalls : undefined;

/** Uses the provider's strictest JSON mode, and adds an instruction to the prompt wherever that may not be enough. */
export function askForJson({ params, model, features }: Call): {
  format?: CallOptions['responseFormat'];
  instruction?: string;
} {
  const { schema, tools = [] } = params;
  const { kind, json } = model.provider;
  const instruction = jsonInstruction(params);
  const isNative = kind === 'openai' || kind === 'azure';
  // Other servers enforce a format by a grammar, which leaves the model no way to call a tool.
  const wouldBlockTools = tools.length > 0 && !isNative;
  const isObject = !schema || isPlainObject(schema);
  if (!instruction || json === 'prompt' || wouldBlockTools || !isObject || !features.use('format')) {
    return { instruction };
  }
  if (!schema || json === 'object') return { instruction, format: { type: 'json' } };
  return isNative
    ? { format: { type: 'json', schema: toObjectSchema(schema) } }
    : { instruction, format: { type: 'json', schema: forGrammar(schema, model.provider) } };
}
