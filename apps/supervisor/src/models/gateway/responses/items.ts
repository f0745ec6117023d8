// The input of a request to the Responses API, as messages.
import { z } from 'zod';
import type { Message } from '#protocol';
import { type Part, textOf } from '#protocol/content';
import type { RequestNotes } from '../request-notes.js';
import { byType, dataUrl, detail, filename, refusalPart, textOrList, toContent } from '../schemas.js';
import { flatName, toolSchema } from './tools.js';

const textPart = z
  .object({ type: z.enum(['input_text', 'output_text', 'text']), text: z.string() })
  .transform(({ text }): Part => ({ type: 'text', text }));

const imagePart = z
  .object({ type: z.enum(['input_image', 'computer_screenshot']), image_url: dataUrl, detail })
  .transform(({ image_url: data, detail }): Part => ({ type: 'image', data, detail: detail ?? undefined }));

const filePart = z
  .object({
    type: z.literal('input_file'),
    file_data: z.string('is needed, since file_id and file_url are not supported'),
    filename,
  })
  .transform(({ file_data: data, filename }): Part => ({
    type: 'file',
    data,
    filename: filename || undefined,
  }));

const part = z.discriminatedUnion(
  'type',
  [textPart, refusalPart, imagePart, filePart],
  'must be text, input_image or input_file; audio and video are not supported',
);
const content = textOrList(part, (text) => ({ type: 'input_text', text }));
const thoughts = z.array(z.object({ text: z.string() })).nullish();
const call = { call_id: z.string(), name: z.string(), namespace: z.string().nullish() };
const result = <Type extends string>(type: Type) =>
  z.looseObject({ type: z.literal(type), call_id: z.string(), output: content });

const message = z
  .looseObject({
    type: z.literal('message'),
    role: z.enum(['system', 'developer', 'user', 'assistant']),
    content,
  })
  .refine(({ role, content }) => role === 'user' || content.every(({ type }) => type === 'text'), {
    path: ['content'],
    error: "must be text, since only a user's message or a tool's output may have images and files",
  });

/** Both a message and a reference may leave it out. */
export const typeOfItem = ({ type, role }: Record<string, unknown>) =>
  type ?? (role === undefined ? 'item_reference' : 'message');

export const itemSchema = byType(
  {
    message,
    reasoning: z.looseObject({ type: z.literal('reasoning'), summary: thoughts, content: thoughts }),
    function_call: z.looseObject({ type: z.literal('function_call'), ...call, arguments: z.string() }),
    custom_tool_call: z.looseObject({ type: z.literal('custom_tool_call'), ...call, input: z.string() }),
    function_call_output: result('function_call_output'),
    custom_tool_call_output: result('custom_tool_call_output'),
    computer_call_output: z.looseObject({ type: z.literal('computer_call_output'), output: imagePart }),
    additional_tools: z.looseObject({ type: z.literal('additional_tools'), tools: z.array(toolSchema) }),
    tool_search_output: z.looseObject({ type: z.literal('tool_search_output'), tools: z.array(toolSchema) }),
    item_reference: z.object({ type: z.literal('item_reference'), id: z.string() }),
  },
  typeOfItem,
);
export type Item = z.output<typeof itemSchema>;

const KNOWN_FIELDS = [
  ...['type', 'role', 'content', 'summary', 'call_id', 'name', 'namespace', 'arguments', 'input', 'output'],
  ...['id', 'status', 'phase', 'encrypted_content', 'parsed_arguments'],
];

type Assistant = Extract<Message, { role: 'assistant' }>;

/** The items of one reply become one message. */
export function toMessages(items: Item[], notes: RequestNotes): Message[] {
  const messages: Message[] = [];
  const toolNames = new Map<string, string>();
  const reply = (): Assistant => {
    const last = messages.at(-1);
    if (last?.role === 'assistant') return last;
    const next: Assistant = { role: 'assistant', content: '' };
    messages.push(next);
    return next;
  };

  for (const [index, item] of items.entries()) {
    const path = `input[${index}]`;
    if (item.type === 'additional_tools') {
      notes.addFields(path, item, ['type', 'id', 'role', 'tools']);
      continue;
    }
    if (
      item.type === 'other' ||
      item.type === 'item_reference' ||
      item.type === 'computer_call_output' ||
      item.type === 'tool_search_output'
    ) {
      // It is a message only for the record and the reservation, since no translation is sent.
      notes.untranslatable.push(path);
      const content = item.type === 'computer_call_output' ? [item.output] : JSON.stringify(item);
      messages.push({ role: 'user', content });
      continue;
    }
    notes.addFields(path, item, KNOWN_FIELDS);
    if (item.type === 'reasoning') {
      notes.addUnread(item.encrypted_content);
      const text = [...(item.summary ?? []), ...(item.content ?? [])].map((each) => each.text).join('');
      if (text) reply().reasoning = (reply().reasoning ?? '') + text;
    } else if (item.type === 'function_call' || item.type === 'custom_tool_call') {
      const name = flatName(item.name, item.namespace);
      const json = item.type === 'function_call' ? item.arguments : JSON.stringify({ input: item.input });
      toolNames.set(item.call_id, name);
      (reply().toolCalls ??= []).push({ id: item.call_id, name, arguments: json });
    } else if (item.type !== 'message') {
      const { call_id: toolCallId, output } = item;
      messages.push({
        role: 'tool',
        toolCallId,
        name: toolNames.get(toolCallId) ?? '',
        content: toContent(output),
      });
    } else if (item.role === 'assistant') {
      reply().content += textOf(item.content);
    } else if (item.role === 'user') {
      messages.push({ role: 'user', content: toContent(item.content) });
    } else {
      messages.push({ role: 'system', content: textOf(item.content) });
    }
  }
  return messages;
}
