// The messages of a request to Anthropic's API.
import { z } from 'zod';
import type { Message } from '#protocol';
import type { Part } from '#protocol/content';
import type { JsonObject } from '../../models/index.js';
import type { RequestNotes } from '../request-notes.js';
import { asPart, byType, filename, textOrList, toContent } from '../schemas.js';

/** Of the thinking that another provider's model did. Its own signatures stay in the record. */
export const NO_SIGNATURE = 'godmode';

const base64 = z.object({ type: z.literal('base64'), media_type: z.string(), data: z.string() });
const ONLY_INLINE = 'must hold its data, since a URL is never fetched and a file_id is not supported';

export const textBlock = z.looseObject({ type: z.literal('text'), text: z.string() });

const CONTENT_BLOCKS = {
  text: textBlock,
  image: z.looseObject({
    type: z.literal('image'),
    source: z.discriminatedUnion('type', [base64], ONLY_INLINE),
  }),
  document: z.looseObject({
    type: z.literal('document'),
    source: z.discriminatedUnion(
      'type',
      [
        base64,
        z.object({ type: z.literal('text'), data: z.string() }),
        z.object({ type: z.literal('content'), content: textOrList(textBlock, asPart) }),
      ],
      ONLY_INLINE,
    ),
    title: filename,
    context: z.string().nullish(),
  }),
};
const contentBlock = byType(CONTENT_BLOCKS);

const block = byType({
  ...CONTENT_BLOCKS,
  thinking: z.looseObject({ type: z.literal('thinking'), thinking: z.string() }),
  redacted_thinking: z.looseObject({ type: z.literal('redacted_thinking') }),
  tool_use: z.looseObject({
    type: z.literal('tool_use'),
    id: z.string(),
    name: z.string(),
    input: z.looseObject({}),
  }),
  tool_result: z.looseObject({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    content: textOrList(contentBlock, asPart).nullish(),
    is_error: z.boolean().nullish(),
  }),
});
type Block = z.output<typeof block>;

export const messageSchema = z.looseObject({
  role: z.enum(['user', 'assistant', 'system']),
  content: textOrList(block, asPart),
});

const KNOWN_FIELDS = [
  ...['type', 'text', 'source', 'title', 'context', 'thinking', 'signature', 'data', 'id', 'name', 'input'],
  ...['tool_use_id', 'content', 'is_error', 'cache_control', 'caller', 'parsed_output'],
];

/** Anthropic charges more for a longer one than the model's price says. */
export function noteCacheMark(path: string, { cache_control: mark }: JsonObject, notes: RequestNotes): void {
  const { ttl = '5m' } = Object(mark) as JsonObject;
  if (ttl !== '5m') notes.unbounded.push(`${path}cache_control.ttl`);
}

function noteFields(path: string, each: Block, notes: RequestNotes): void {
  if (each.type === 'other') return;
  const { enabled = true } = Object(each.citations) as JsonObject;
  notes.addFields(path, each, enabled ? KNOWN_FIELDS : [...KNOWN_FIELDS, 'citations']);
  noteCacheMark(`${path}.`, each, notes);
}

function toParts(each: Block, path: string, notes: RequestNotes): Part[] {
  if (each.type === 'text') return [{ type: 'text', text: each.text }];
  if (each.type === 'image')
    return [{ type: 'image', data: each.source.data, mediaType: each.source.media_type }];
  if (each.type === 'document') {
    const { source, title, context } = each;
    const about = [title, context].flatMap((text): Part[] => (text ? [{ type: 'text', text }] : []));
    if (source.type === 'base64')
      return [...about, { type: 'file', data: source.data, mediaType: source.media_type }];
    const texts = source.type === 'text' ? [source.data] : source.content.map(({ text }) => text);
    return [...about, ...texts.map((text): Part => ({ type: 'text', text }))];
  }
  // It is text only for the record and the reservation, since no translation is sent.
  notes.untranslatable.push(path);
  return [{ type: 'text', text: JSON.stringify(each.type === 'other' ? each.given : each) }];
}

function toAssistant(blocks: Block[], path: string, notes: RequestNotes): Message {
  const message: Message = { role: 'assistant', content: '' };
  for (const [index, each] of blocks.entries()) {
    if (each.type === 'thinking' || each.type === 'redacted_thinking') {
      notes.addUnread(each.signature ?? each.data);
      if (each.type === 'thinking') message.reasoning = (message.reasoning ?? '') + each.thinking;
    } else if (each.type === 'tool_use') {
      (message.toolCalls ??= []).push({
        id: each.id,
        name: each.name,
        arguments: JSON.stringify(each.input),
      });
    } else {
      for (const part of toParts(each, `${path}.content[${index}]`, notes))
        if (part.type === 'text') message.content += part.text;
        else notes.addNative(`${path}.content[${index}]`, part);
    }
  }
  return message;
}

export function toMessages(given: z.output<typeof messageSchema>[], notes: RequestNotes): Message[] {
  const toolNames = new Map<string, string>();
  return given.flatMap(({ role, content: blocks, ...rest }, at): Message[] => {
    const path = `messages[${at}]`;
    notes.addFields(path, rest);
    for (const [index, each] of blocks.entries()) {
      noteFields(`${path}.content[${index}]`, each, notes);
      if (each.type === 'tool_use') toolNames.set(each.id, each.name);
    }
    if (role === 'assistant') return [toAssistant(blocks, path, notes)];

    const results: Message[] = [];
    const said: Part[] = [];
    for (const [index, each] of blocks.entries()) {
      const place = `${path}.content[${index}]`;
      if (each.type !== 'tool_result') {
        said.push(...toParts(each, place, notes));
        continue;
      }
      const { tool_use_id: toolCallId, is_error: isError } = each;
      const parts = (each.content ?? []).flatMap((inner, n) =>
        toParts(inner, `${place}.content[${n}]`, notes),
      );
      notes.hasToolErrors ||= isError === true;
      const name = toolNames.get(toolCallId) ?? '';
      results.push({
        role: 'tool',
        toolCallId,
        name,
        content: toContent(parts),
        isError: isError || undefined,
      });
    }
    const content = toContent(said);
    if (said.length === 0) return results;
    return [
      ...results,
      role === 'system' && typeof content === 'string' ? { role, content } : { role: 'user', content },
    ];
  });
}

/** Anthropic refuses thinking that it has not signed. */
export function withoutUnsigned(messages: JsonObject[]): JsonObject[] {
  const isUnsigned = (each: unknown) => (each as JsonObject).signature === NO_SIGNATURE;
  return messages.map((message) => {
    const { content } = message;
    return Array.isArray(content) && content.some(isUnsigned)
      ? { ...message, content: content.filter((each) => !isUnsigned(each)) }
      : message;
  });
}
