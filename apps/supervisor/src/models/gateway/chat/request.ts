// A request for a chat completion, and its translation.
import { z } from 'zod';
import type { ChatParams } from '../../models/index.js';
import type { RequestNotes } from '../request-notes.js';
import {
  dearerTier,
  effort,
  jsonSchema,
  modelName,
  NO_INPUT,
  opaque,
  OPENAI_HINTS,
  refused,
  verbosity,
} from '../schemas.js';
import { messageSchema, toMessages } from './content.js';

/** OpenAI's, and then those of other servers that change neither the cap nor the price. */
const NATIVE_FIELDS = [
  ...['logit_bias', 'moderation'],
  ...[
    'top_k',
    'min_p',
    'repetition_penalty',
    'chat_template_kwargs',
    'enable_thinking',
    'thinking',
    'reasoning',
  ],
] as const;

const tool = z.object({
  type: z.literal('function', 'must be function'),
  function: z.object({
    name: z.string(),
    description: z.string().nullish(),
    parameters: jsonSchema.nullish(),
    strict: z.boolean().nullish(),
  }),
});

export const completionSchema = z
  .strictObject({
    model: modelName,
    messages: z.array(messageSchema).min(1),
    tools: z.array(tool).nullish(),
    tool_choice: z
      .union([
        z.enum(['auto', 'none', 'required']),
        z.looseObject({ function: z.object({ name: z.string() }).optional() }),
      ])
      .nullish(),
    parallel_tool_calls: z.boolean().nullish(),
    response_format: z
      .discriminatedUnion('type', [
        z.object({ type: z.enum(['text', 'json_object']) }),
        z.object({
          type: z.literal('json_schema'),
          json_schema: z.object({
            schema: jsonSchema,
            description: z.string().nullish(),
            strict: z.boolean().nullish(),
          }),
        }),
      ])
      .nullish(),
    max_tokens: z.int().min(1).nullish(),
    max_completion_tokens: z.int().min(1).nullish(),
    temperature: z.number().min(0).max(2).nullish(),
    reasoning_effort: effort,
    verbosity,
    top_p: z.number().min(0).max(1).nullish(),
    presence_penalty: z.number().min(-2).max(2).nullish(),
    frequency_penalty: z.number().min(-2).max(2).nullish(),
    seed: z.int().nullish(),
    stop: z.union([z.string(), z.array(z.string())]).nullish(),
    stream: z.boolean().nullish(),
    stream_options: z.looseObject({ include_usage: z.boolean().nullish() }).nullish(),
    n: z.literal(1, 'must be 1').nullish(),
    modalities: z.array(z.literal('text', 'must be text')).nullish(),
    logprobs: refused(''),
    top_logprobs: refused(''),
    audio: refused(''),
    functions: refused('use tools'),
    function_call: refused('use tool_choice'),
    web_search_options: refused('use the Responses API'),
    ...opaque([...OPENAI_HINTS, ...NATIVE_FIELDS, 'store', 'service_tier', 'prediction']),
  })
  .meta({ id: 'ChatCompletionRequest' });
export type CompletionRequest = z.output<typeof completionSchema>;

function toToolChoice(choice: CompletionRequest['tool_choice'], notes: RequestNotes) {
  if (!choice) return undefined;
  if (typeof choice === 'string') return { type: choice };
  if (choice.function) return { type: 'tool', toolName: choice.function.name } as const;
  notes.addNative('tool_choice', choice);
  return undefined;
}

export function translateCompletion(request: CompletionRequest, notes: RequestNotes): ChatParams {
  const { response_format: format, stop } = request;
  notes.addFields(
    '',
    Object.fromEntries(NATIVE_FIELDS.map((name) => [name, request[name] === false ? 'off' : request[name]])),
  );
  notes.addUnbounded({ service_tier: dearerTier(request.service_tier), prediction: request.prediction });
  const { schema, description, strict } = format?.type === 'json_schema' ? format.json_schema : {};
  return {
    system: request.verbosity,
    messages: toMessages(request.messages, notes),
    tools: request.tools?.map(({ function: { name, description, parameters, strict } }) => ({
      name,
      description: description ?? '',
      input: parameters ?? NO_INPUT,
      strict: strict ?? undefined,
    })),
    parallelToolCalls: request.parallel_tool_calls ?? undefined,
    schema: schema && { ...(description && { description }), ...schema },
    isSchemaStrict: strict ?? undefined,
    wantsJson: format?.type === 'json_object',
    maxTokens: request.max_completion_tokens ?? request.max_tokens ?? undefined,
    temperature: request.temperature ?? undefined,
    effort: request.reasoning_effort,
    options: {
      topP: request.top_p ?? undefined,
      presencePenalty: request.presence_penalty ?? undefined,
      frequencyPenalty: request.frequency_penalty ?? undefined,
      seed: request.seed ?? undefined,
      stopSequences: stop ? [stop].flat() : undefined,
      toolChoice: toToolChoice(request.tool_choice, notes),
    },
  };
}
