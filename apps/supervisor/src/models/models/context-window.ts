// Sizes a prompt without its model's tokenizer.
import type { Message } from '#protocol';
import { mediaOf, textOf } from '#protocol/content';
import type { ModelConfig } from '../../config/index.js';
import type { ChatParams } from './chat-params.js';
import { BYTES_PER_TOKEN, contentBytes } from './content-size.js';
import { mediaIn } from './media/media-facts.js';
import { maxMediaTokens } from './media/media-tokens.js';
import { maxStateTokens } from './providers/requests/provider-state.js';

/** What a chat template may add: to the prompt, to each message and call, and to explain tools or a format. */
const TEMPLATE_TOKENS = { prompt: 32, message: 8, tools: 512 };

const MOST_CHARS_PER_TOKEN = 6;

const bytesOf = (text = '') => Buffer.byteLength(text);

export function messageBytes(message: Message): number {
  const own = contentBytes(message.content) + TEMPLATE_TOKENS.message;
  if (message.role === 'tool') return own + bytesOf(message.toolCallId + message.name);
  if (message.role !== 'assistant') return own;
  return own + bytesOf(message.reasoning) + bytesOf(JSON.stringify(message.toolCalls));
}

const total = (messages: Message[]) => messages.reduce((sum, message) => sum + messageBytes(message), 0);

export function fixedBytes({ system, tools, schema }: ChatParams): number {
  return bytesOf(system) + bytesOf(JSON.stringify(tools)) + bytesOf(JSON.stringify(schema));
}

export const promptBytes = (params: ChatParams) => fixedBytes(params) + total(params.messages);

/** No token is shorter than a byte, so no provider counts more than this. */
export function maxInputTokens(params: ChatParams, model: ModelConfig): number {
  const isExplained = Boolean(params.tools?.length) || params.schema !== undefined || params.wantsJson;
  // A schema may be sent twice: as the format, and in the prompt.
  const repeated = bytesOf(JSON.stringify(params.schema));
  const template = TEMPLATE_TOKENS.prompt + (isExplained ? TEMPLATE_TOKENS.tools : 0);
  const { messages } = params;
  const text = promptBytes(params) - contentBytes(messages.flatMap(({ content }) => mediaOf(content)));
  const unread = maxStateTokens(messages) + (params.native?.extraTokens ?? 0);
  return text + repeated + template + unread + maxMediaTokens(mediaIn(messages), model);
}

/** Of the messages' text. Prose seldom has five characters to a token, but a run of spaces or dashes may be one token. */
export function fewestLikelyTokens({ system = '', messages }: ChatParams): number {
  const texts = [system, ...messages.map(({ content }) => textOf(content))];
  const chars = texts.reduce((sum, text) => sum + text.replace(/[\s\p{P}\p{S}]{2,}/gu, ' ').length, 0);
  return Math.floor(chars / MOST_CHARS_PER_TOKEN);
}

export const bytesThatFit = (tokens: number) => tokens * BYTES_PER_TOKEN;
