// The messages of a request for a chat completion.
import { z } from 'zod';
import type { Message } from '#protocol';
import { mapText, type Part, textOf } from '#protocol/content';
import type { RequestNotes } from '../request-notes.js';
import { asPart, dataUrl, detail, filename, refusalPart, textOrList, toContent } from '../schemas.js';

const textPart = z.object({ type: z.literal('text'), text: z.string() });

const imagePart = z
  .object({ type: z.literal('image_url'), image_url: z.object({ url: dataUrl, detail }) })
  .transform(({ image_url: { url, detail } }): Part => ({
    type: 'image',
    data: url,
    detail: detail ?? undefined,
  }));

const filePart = z
  .object({
    type: z.literal('file'),
    file: z.object({ file_data: z.string('is needed, since file_id is not supported'), filename }),
  })
  .transform(({ file }): Part => ({
    type: 'file',
    data: file.file_data,
    filename: file.filename || undefined,
  }));

const textContent = textOrList(
  z.discriminatedUnion(
    'type',
    [textPart, refusalPart],
    "must be text, since only a user's or a tool's message may have images and files",
  ),
  asPart,
).transform(textOf);

const mixedContent = textOrList(
  z.discriminatedUnion(
    'type',
    [textPart, imagePart, filePart],
    'must be text, image_url or file; audio is not supported',
  ),
  asPart,
).transform(toContent);

const toolCall = z.looseObject({
  id: z.string(),
  function: z.object({ name: z.string(), arguments: z.string() }),
});

const name = z.string().nullish();

export const messageSchema = z.discriminatedUnion('role', [
  z.looseObject({ role: z.enum(['system', 'developer']), content: textContent, name }),
  z.looseObject({ role: z.literal('user'), content: mixedContent, name }),
  z.looseObject({
    role: z.literal('assistant'),
    content: textContent.nullish(),
    name,
    refusal: z.string().nullish(),
    reasoning_content: z.string().nullish(),
    tool_calls: z.array(toolCall).nullish(),
  }),
  z.looseObject({ role: z.literal('tool'), content: mixedContent, name, tool_call_id: z.string() }),
]);

/** What is read, and what clients add to a reply before they send it back. */
const KNOWN_FIELDS = [
  ...['role', 'content', 'name', 'refusal', 'reasoning_content', 'tool_calls', 'tool_call_id'],
  ...['annotations', 'parsed', 'cache_control', 'provider_specific_fields'],
];

export function toMessages(given: z.output<typeof messageSchema>[], notes: RequestNotes): Message[] {
  const toolNames = new Map<string, string>();
  return given.map((each, index): Message => {
    notes.addFields(`messages[${index}]`, each, KNOWN_FIELDS);
    notes.addUnread(each.name);
    if (each.role === 'tool') {
      const { content, tool_call_id: toolCallId } = each;
      return { role: 'tool', content, toolCallId, name: toolNames.get(toolCallId) ?? '' };
    }
    // No other API has a field for who speaks.
    if (each.role === 'user')
      return {
        role: 'user',
        content: mapText(each.content, (text) => (each.name ? `${each.name}: ${text}` : text)),
      };
    if (each.role !== 'assistant') return { role: 'system', content: each.content };
    const toolCalls = each.tool_calls?.map(({ id, function: call, extra_content: extra }) => {
      notes.addUnread(extra);
      toolNames.set(id, call.name);
      return { id, ...call };
    });
    const content = each.content ?? each.refusal ?? '';
    return { role: 'assistant', content, reasoning: each.reasoning_content ?? undefined, toolCalls };
  });
}
