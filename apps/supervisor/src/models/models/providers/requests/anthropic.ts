// A request to Anthropic's Messages API.
import type { LanguageModelV3Prompt } from '@ai-sdk/provider';
import {
  type ApiRequest,
  type Body,
  type Call,
  commonOptions,
  jsonInstruction,
  NO_SAMPLING,
  unlessRefused,
} from './api-request.js';
import { BINDS_THINKING, isThinking, thinkingOf } from './claude-thinking.js';
import { toAssistant, toPrompt, unlessEmpty } from './prompt.js';
import { isDecodable, isPlainObject, optionalFieldsIn } from './schemas.js';

const HAS_OUTPUT_FORMAT = /claude-[a-z]+-(4-[1-9]\b|[5-9])/;
/** With more, Anthropic takes too long to compile a schema. */
const MAX_OPTIONAL_FIELDS = 10;
const BINDING_BETA = 'thinking-binding-controls-2026-08-01';
const CACHE_MARK = { anthropic: { cacheControl: { type: 'ephemeral' } } };

/** By Claude's decoder if that can hold the schema, or else as a forced call of a tool. Unset leaves it to the prompt. */
function jsonModeOf({ model, params: { schema }, features }: Call, thinks: boolean) {
  if (!schema || model.provider.json !== 'schema' || !isPlainObject(schema)) return undefined;
  const fits = isDecodable(schema) && optionalFieldsIn(schema) <= MAX_OPTIONAL_FIELDS;
  if (fits && HAS_OUTPUT_FORMAT.test(model.remoteName) && features.use('format')) return 'outputFormat';
  return thinks ? undefined : 'jsonTool';
}

/**
 * Marks the ends of the system text, which other tasks share, of the last request, and of this one. A write costs more than
 * plain input, so a call that nothing is likely to follow gets no mark.
 */
function markForCache(prompt: LanguageModelV3Prompt, { params, features }: Call): void {
  const lastReply = prompt.findLastIndex(({ role }) => role === 'assistant');
  if ((lastReply < 0 && !params.tools?.length) || !features.use('cache marks')) return;
  for (const message of [prompt[0], prompt[lastReply - 1], prompt.at(-1)]) {
    if (message) message.providerOptions = CACHE_MARK;
  }
}

export function anthropicRequest(call: Call): ApiRequest {
  const { model, params, features } = call;
  const promptWith = (instruction?: string) =>
    toPrompt(params, instruction, (message) => unlessEmpty(toAssistant(message, call, 'anthropic')), {
      resultsTakeMedia: true,
    });

  const turns = promptWith();
  const way = thinkingOf(call, turns);
  const thinks = isThinking(model.remoteName, way);
  const jsonMode = jsonModeOf(call, thinks);
  const instruction = jsonMode ? undefined : jsonInstruction(params);
  const prompt = instruction ? promptWith(instruction) : turns;
  markForCache(prompt, call);

  // Old tool results shrink as a loop grows, which changes what the blocks after them are bound to.
  const dropsBlocks =
    BINDS_THINKING.test(model.remoteName) && way?.type !== 'between_tools' && features.use('block binding');
  const binding = dropsBlocks ? { block_binding: { prefix_mismatch_behavior: 'drop_block' } } : undefined;
  const { effort, ...thinking } = way ?? {};
  const options = { ...commonOptions(call), ...(thinks ? NO_SAMPLING : unlessRefused(call, way)) };
  // The AI SDK leaves these out or lowers them by the model's name, which a gateway's caller would not learn.
  const sampling = params.native && { temperature: options.temperature, top_p: options.topP };
  return {
    api: 'anthropic',
    options: {
      ...options,
      prompt,
      responseFormat: jsonMode && { type: 'json', schema: params.schema },
      providerOptions: {
        anthropic: {
          structuredOutputMode: jsonMode,
          effort,
          anthropicBeta: binding && [BINDING_BETA],
          disableParallelToolUse: params.parallelToolCalls === false || undefined,
        },
      },
    },
    // The AI SDK would add a budget to the cap, and so pass what was reserved.
    amend: (body): Body => ({
      ...body,
      ...sampling,
      thinking: (way ?? binding) && { ...thinking, ...binding },
    }),
  };
}
