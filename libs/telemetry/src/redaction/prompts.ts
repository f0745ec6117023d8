import type { ChatRequest, Message } from '#protocol';
import type { Content } from '#protocol/content';
import type { BaseRedactor } from './base-redactor.js';
import { inTimeSlice } from './time-slices.js';

async function mapSequentially<Item>(
  items: Item[],
  transform: (item: Item) => Promise<Item>,
): Promise<Item[]> {
  const results: Item[] = [];
  for (const item of items) results.push(await transform(item));
  return results;
}

/** Of a tool call. */
export function redactArguments(redactor: BaseRedactor, json: string): string {
  try {
    const given: unknown = JSON.parse(json);
    const redacted = JSON.stringify(redactor.data(given));
    // Writing them anew would round a long number, and spoil the provider's cache.
    return redacted === JSON.stringify(given) ? json : redacted;
  } catch {
    // A model does not always write JSON.
    return redactor.text(json);
  }
}

/** The bytes of an image or a file are not text, and are left as they are. */
export async function redactContent(redactor: BaseRedactor, content: Content): Promise<Content> {
  if (typeof content === 'string') return redactor.longText(content);
  return mapSequentially(content, async (part) => {
    if (part.type === 'text') return { ...part, text: await redactor.longText(part.text) };
    return part.filename ? { ...part, filename: redactor.text(part.filename) } : part;
  });
}

async function redactMessage(redactor: BaseRedactor, message: Message): Promise<Message> {
  if (message.role === 'user' || message.role === 'tool')
    return { ...message, content: await redactContent(redactor, message.content) };
  const content = await redactor.longText(message.content);
  if (message.role === 'system') return { ...message, content };
  const { reasoning, toolCalls } = message;
  return {
    ...message,
    content,
    reasoning: reasoning && (await redactor.longText(reasoning)),
    toolCalls:
      toolCalls &&
      (await mapSequentially(toolCalls, (call) =>
        inTimeSlice(() => ({ ...call, arguments: redactArguments(redactor, call.arguments) })),
      )),
  };
}

export async function redactPrompt<Request extends ChatRequest>(
  redactor: BaseRedactor,
  request: Request,
): Promise<Request> {
  if (!redactor.isOn) return request;
  return {
    ...request,
    system: request.system && (await redactor.longText(request.system)),
    messages: await mapSequentially(request.messages, (message) => redactMessage(redactor, message)),
    tools:
      request.tools &&
      (await mapSequentially(request.tools, async (tool) => ({
        ...tool,
        description: await redactor.longText(tool.description),
      }))),
  };
}

export async function redactTexts(redactor: BaseRedactor, texts: string[]): Promise<string[]> {
  return redactor.isOn ? mapSequentially(texts, (text) => redactor.longText(text)) : texts;
}
