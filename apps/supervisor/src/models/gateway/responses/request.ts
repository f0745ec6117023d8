// A request to the Responses API, and its translation.
import { z } from 'zod';
import type { ChatParams } from '../../models/index.js';
import type { RequestNotes } from '../request-notes.js';
import {
  dearerTier,
  effort,
  jsonSchema,
  modelName,
  opaque,
  OPENAI_HINTS,
  refused,
  textOrList,
  verbosity,
} from '../schemas.js';
import { itemSchema, toMessages } from './items.js';
import { toolSchema, toTools } from './tools.js';

const NOT_KEPT = 'nothing is kept at the provider';

const NATIVE_FIELDS = ['top_logprobs', 'max_tool_calls', 'moderation', 'access_programs'] as const;

const formatSchema = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['text', 'json_object']) }),
  z.object({
    type: z.literal('json_schema'),
    schema: jsonSchema,
    description: z.string().nullish(),
    strict: z.boolean().nullish(),
  }),
]);

export const responsesSchema = z
  .strictObject({
    model: modelName,
    instructions: z.string().nullish(),
    input: textOrList(itemSchema, (content) => ({ role: 'user', content })).default([]),
    previous_response_id: z.string().nullish(),
    store: z.boolean().nullish(),
    tools: z.array(toolSchema).nullish(),
    tool_choice: z
      .union([z.enum(['auto', 'none', 'required']), z.looseObject({ type: z.string() })])
      .nullish(),
    parallel_tool_calls: z.boolean().nullish(),
    text: z.strictObject({ format: formatSchema.nullish(), verbosity }).nullish(),
    reasoning: z.looseObject({ effort }).nullish(),
    include: z.array(z.string()).nullish(),
    max_output_tokens: z.int().min(1).nullish(),
    temperature: z.number().min(0).max(2).nullish(),
    top_p: z.number().min(0).max(1).nullish(),
    truncation: z.enum(['auto', 'disabled']).nullish(),
    stream: z.boolean().nullish(),
    conversation: refused(`${NOT_KEPT}, so use previous_response_id`),
    prompt: refused(`${NOT_KEPT}, so send its text`),
    background: refused('the task is in the background already'),
    ...opaque([...OPENAI_HINTS, ...NATIVE_FIELDS]),
    ...opaque(['stream_options', 'client_metadata', 'service_tier', 'context_management']),
  })
  .meta({ id: 'ResponsesRequest' });
export type ResponsesRequest = z.output<typeof responsesSchema>;

function toToolChoice(choice: ResponsesRequest['tool_choice'], notes: RequestNotes) {
  if (!choice) return undefined;
  if (typeof choice === 'string') return { type: choice };
  const { type, name } = choice;
  if ((type === 'function' || type === 'custom') && typeof name === 'string')
    return { type: 'tool', toolName: name } as const;
  notes.addNative('tool_choice', choice);
  return undefined;
}

export function translateResponses(request: ResponsesRequest, notes: RequestNotes): ChatParams {
  const { text, reasoning, include } = request;
  notes.addFields('', Object.fromEntries(NATIVE_FIELDS.map((name) => [name, request[name] || undefined])));
  notes.addFields('reasoning', reasoning ?? {}, ['effort', 'summary', 'generate_summary', 'context', 'mode']);
  notes.addFields('', { include: include?.filter((name) => name.endsWith('logprobs')) });
  notes.addUnbounded({
    service_tier: dearerTier(request.service_tier),
    context_management: request.context_management,
    'reasoning.mode': reasoning?.mode === 'standard' ? undefined : reasoning?.mode,
  });
  const { schema, description, strict } = text?.format?.type === 'json_schema' ? text.format : {};
  return {
    system: [request.instructions, text?.verbosity].filter(Boolean).join('\n\n') || undefined,
    messages: toMessages(request.input, notes),
    tools: toTools(request, notes),
    parallelToolCalls: request.parallel_tool_calls ?? undefined,
    schema: schema && { ...(description && { description }), ...schema },
    isSchemaStrict: strict ?? undefined,
    wantsJson: text?.format?.type === 'json_object',
    maxTokens: request.max_output_tokens ?? undefined,
    temperature: request.temperature ?? undefined,
    effort: reasoning?.effort,
    options: { topP: request.top_p ?? undefined, toolChoice: toToolChoice(request.tool_choice, notes) },
  };
}
