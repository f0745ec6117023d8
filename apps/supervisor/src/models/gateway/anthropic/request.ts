// A request to Anthropic's Messages API, and its translation.
import { z } from 'zod';
import type { Effort } from '#protocol';
import type { ChatParams, ChatTool, JsonObject } from '../../models/index.js';
import type { RequestNotes } from '../request-notes.js';
import {
  asPart,
  byType,
  dearerTier,
  effort,
  jsonSchema,
  modelName,
  opaque,
  pick,
  refused,
  textOrList,
} from '../schemas.js';
import { messageSchema, noteCacheMark, textBlock, toMessages } from './blocks.js';

const NATIVE_FIELDS = ['top_k', 'diagnostics'] as const;
const UNBOUNDED_FIELDS = ['container', 'mcp_servers', 'compaction', 'billing_policy'] as const;

/** Anthropic's own tools that the caller runs. */
const RUNS_AT_CALLER = /^(bash|text_editor|computer|browser|memory)_/;

const toolSchema = byType(
  {
    custom: z.looseObject({
      type: z.literal('custom'),
      name: z.string(),
      description: z.string().nullish(),
      input_schema: jsonSchema,
      input_examples: z.array(z.unknown()).nullish(),
      strict: z.boolean().nullish(),
    }),
  },
  ({ type }) => type ?? 'custom',
);

const TOOL_FIELDS = [
  ...['type', 'name', 'description', 'input_schema', 'input_examples', 'strict'],
  ...['cache_control', 'eager_input_streaming'],
];

const formatSchema = z.object({ type: z.literal('json_schema'), schema: jsonSchema }).nullish();

const shape = {
  model: modelName,
  system: textOrList(textBlock, asPart).nullish(),
  messages: z.array(messageSchema).min(1),
  tools: z.array(toolSchema).nullish(),
  tool_choice: z
    .looseObject({ disable_parallel_tool_use: z.boolean().nullish() })
    .and(
      z.discriminatedUnion('type', [
        z.object({ type: z.enum(['auto', 'any', 'none']) }),
        z.object({ type: z.literal('tool'), name: z.string() }),
      ]),
    )
    .nullish(),
  thinking: z.looseObject({ type: z.string(), budget_tokens: z.int().min(0).optional() }).nullish(),
  output_config: z.looseObject({ effort, format: formatSchema }).nullish(),
  output_format: formatSchema,
  max_tokens: z.int().min(1).optional(),
  temperature: z.number().min(0).max(1).nullish(),
  top_p: z.number().min(0).max(1).nullish(),
  stop_sequences: z.array(z.string()).nullish(),
  stream: z.boolean().nullish(),
  context_management: z
    .looseObject({ edits: z.array(z.looseObject({ type: z.string() })).optional() })
    .nullish(),
  fallbacks: refused('give the model its fallbacks in godmode.yaml'),
  resumption: refused('nothing is kept at the provider'),
  ...opaque(['metadata', 'cache_control', 'service_tier', 'speed', 'inference_geo', 'thread']),
  ...opaque([...NATIVE_FIELDS, ...UNBOUNDED_FIELDS]),
};

/** It lets unknown fields through, since each of Anthropic's betas brings some. */
export const messagesSchema = z.looseObject(shape).meta({ id: 'MessagesRequest' });
export type MessagesRequest = z.output<typeof messagesSchema>;

export const unknownFieldsIn = (request: MessagesRequest): JsonObject =>
  Object.fromEntries(Object.entries(request).filter(([name]) => !Object.hasOwn(shape, name)));

export const wantsThinking = ({ thinking }: MessagesRequest) => (thinking?.type ?? 'disabled') !== 'disabled';

function effortOf(request: MessagesRequest): Effort | undefined {
  const { thinking, output_config: config } = request;
  if (thinking && !wantsThinking(request)) return 'none';
  const budget = thinking?.budget_tokens;
  if (budget === undefined) return config?.effort ?? (thinking ? 'medium' : undefined);
  return budget < 4096 ? 'low' : budget < 16_384 ? 'medium' : 'high';
}

function toTools(tools: z.output<typeof toolSchema>[], notes: RequestNotes): ChatTool[] {
  return tools.flatMap((tool, index) => {
    const path = `tools[${index}]`;
    if (tool.type === 'other') {
      const type = String(tool.given.type);
      notes.addBuiltInTool(`${path} (${type})`, tool.given, { runsAtProvider: !RUNS_AT_CALLER.test(type) });
      return [];
    }
    notes.addFields(path, tool, TOOL_FIELDS);
    noteCacheMark(`${path}.`, tool, notes);
    const { name, description, input_schema: input, input_examples: examples, strict } = tool;
    const texts = [description, examples?.length && `Examples of its input: ${JSON.stringify(examples)}`];
    return { name, description: texts.filter(Boolean).join('\n'), input, strict: strict ?? undefined };
  });
}

function toToolChoice(choice: MessagesRequest['tool_choice']) {
  if (!choice) return undefined;
  if (choice.type === 'tool') return { type: 'tool', toolName: choice.name } as const;
  return { type: choice.type === 'any' ? 'required' : choice.type } as const;
}

function noteFields(request: MessagesRequest, notes: RequestNotes): void {
  const { messages, thinking, context_management: management } = request;
  notes.addFields('', { ...pick(request, NATIVE_FIELDS), ...unknownFieldsIn(request) });
  notes.addFields('output_config', request.output_config ?? {}, ['effort', 'format']);
  notes.addUnbounded({
    ...pick(request, UNBOUNDED_FIELDS),
    service_tier: dearerTier(request.service_tier),
    speed: request.speed === 'standard' ? undefined : request.speed,
    inference_geo: request.inference_geo === 'global' ? undefined : request.inference_geo,
  });
  // Which of its earlier thinking a model sees is its own provider's affair.
  for (const [index, edit] of (management?.edits ?? []).entries()) {
    const path = `context_management.edits[${index}]`;
    if (edit.type.startsWith('clear_tool_uses')) notes.addNative(path, edit);
    else if (!edit.type.startsWith('clear_thinking')) notes.addUnbounded({ [path]: edit });
  }
  // Another model would begin a new message, and not go on with this one.
  if (messages.at(-1)?.role === 'assistant')
    notes.untranslatable.push(`messages[${messages.length - 1}] (a prefill)`);
  noteCacheMark('', request, notes);
  for (const [index, block] of (request.system ?? []).entries())
    noteCacheMark(`system[${index}].`, block, notes);
  notes.leastCap = thinking?.budget_tokens && thinking.budget_tokens + 1;
}

export function translateMessages(request: MessagesRequest, notes: RequestNotes): ChatParams {
  noteFields(request, notes);
  const schema = (request.output_config?.format ?? request.output_format)?.schema;
  return {
    system: request.system?.map(({ text }) => text).join('\n\n'),
    messages: toMessages(request.messages, notes),
    tools: request.tools ? toTools(request.tools, notes) : undefined,
    parallelToolCalls: request.tool_choice?.disable_parallel_tool_use ? false : undefined,
    schema,
    isSchemaStrict: schema && true,
    maxTokens: request.max_tokens,
    temperature: request.temperature ?? undefined,
    effort: effortOf(request),
    options: {
      topP: request.top_p ?? undefined,
      stopSequences: request.stop_sequences ?? undefined,
      toolChoice: toToolChoice(request.tool_choice),
    },
  };
}
