// What the requests to every API have in common.
import type { LanguageModelV3CallOptions as CallOptions } from '@ai-sdk/provider';
import type { Effort } from '#protocol';
import type { ModelConfig } from '../../../../config/index.js';
import type { ChatParams, ChatTool } from '../../chat-params.js';
import type { Features } from './features.js';
import { forGrammar } from './grammar-schema.js';
import { toObjectSchema } from './schemas.js';

export interface Call {
  model: ModelConfig;
  params: ChatParams;
  maxTokens: number;
  /** Unset leaves it to the model. */
  effort: Effort | undefined;
  features: Features;
}

export type Body = Record<string, unknown>;

export interface ApiRequest {
  api: 'chat' | 'responses' | 'anthropic' | 'google';
  options: CallOptions;
  /** Sets fields that the AI SDK lacks, or would drop or change because of the model's name. Chat completions need none. */
  amend?: (body: Body) => Body;
  /** An option of the call that the only API which the model takes cannot carry. The request is then not to be sent. */
  lacking?: string;
}

/** Ollama and Z.ai pass over `tool_choice`, so they are offered only the tools that it allows. */
function offeredTools({ model, params: { tools = [], options } }: Call): ChatTool[] {
  const choice = options?.toolChoice;
  if (model.provider.kind !== 'ollama' && model.provider.kind !== 'zai') return tools;
  return tools.filter(({ name }) =>
    choice?.type === 'tool' ? name === choice.toolName : choice?.type !== 'none',
  );
}

export function commonOptions(call: Call): Omit<CallOptions, 'prompt'> {
  const { model, params, maxTokens, features } = call;
  const { temperature, options } = params;
  return {
    ...options,
    temperature,
    maxOutputTokens: maxTokens,
    tools: offeredTools(call).map(({ name, description, input, strict }) => ({
      type: 'function',
      name,
      description,
      strict: strict && features.use('strict tools') ? true : undefined,
      inputSchema: forGrammar(toObjectSchema(input), model.provider),
    })),
  };
}

export const NO_SAMPLING = {
  temperature: undefined,
  topP: undefined,
  presencePenalty: undefined,
  frequencyPenalty: undefined,
};

/** Leaves out the temperature and the like, if the model has refused them at this effort. */
export function unlessRefused({ params: { temperature, options = {} }, features }: Call, effort: unknown) {
  const { topP, presencePenalty, frequencyPenalty } = options;
  const given = [temperature, topP, presencePenalty, frequencyPenalty].map((value) => value !== undefined);
  return !given.includes(true) || features.use('sampling', [effort, given]) ? {} : NO_SAMPLING;
}

/** Asks for JSON in the prompt, for wherever the API's own way may not be enough. */
export function jsonInstruction({ schema, wantsJson }: ChatParams): string | undefined {
  if (!schema && !wantsJson) return undefined;
  const shape = schema ? `JSON that matches this JSON Schema: ${JSON.stringify(schema)}` : 'a JSON object.';
  return `Give your final answer as nothing but ${shape}`;
}

const BUDGETS = { low: 1024, medium: 4096, high: 16_384 };

/** For a model that takes a number of tokens to think with. Half of the cap is kept for the answer. */
export const thinkingBudget = (effort: Exclude<Effort, 'none'>, maxTokens: number) =>
  Math.min(BUDGETS[effort], Math.floor(maxTokens / 2));
