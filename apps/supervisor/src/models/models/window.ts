// Sizes a prompt without its model's tokenizer, and trims it to a context window.
import type { Message } from '#protocol';
import type { ChatOrder } from './chat-order.js';

/** English prose has about 4.5 bytes to a token; code, JSON and Chinese have about 3. */
const BYTES_PER_TOKEN = { dense: 3, sparse: 5 };

/** What a chat template may add: to the prompt, to each message and call, and to explain tools or a format. */
const TEMPLATE_TOKENS = { prompt: 32, message: 8, tools: 512 };

const bytesOf = (text = '') => Buffer.byteLength(text);

function sizeOf(message: Message): number {
  const own = bytesOf(message.content) + TEMPLATE_TOKENS.message;
  if (message.role === 'tool') return own + bytesOf(message.toolCallId + message.name);
  if (message.role !== 'assistant') return own;
  return own + bytesOf(message.reasoning) + bytesOf(JSON.stringify(message.toolCalls));
}

const total = (messages: Message[]) => messages.reduce((sum, message) => sum + sizeOf(message), 0);

function fixedBytes({ system, tools, schema }: ChatOrder): number {
  return bytesOf(system) + bytesOf(JSON.stringify(tools)) + bytesOf(JSON.stringify(schema));
}

export const promptBytes = (order: ChatOrder) => fixedBytes(order) + total(order.messages);

/** No token is shorter than a byte, so no provider counts more than this. */
export function mostInputTokens(order: ChatOrder): number {
  const isExplained = Boolean(order.tools?.length) || order.schema !== undefined || order.wantsJson;
  // A schema may be sent twice: as the format, and in words.
  const repeated = bytesOf(JSON.stringify(order.schema));
  return promptBytes(order) + repeated + TEMPLATE_TOKENS.prompt + (isExplained ? TEMPLATE_TOKENS.tools : 0);
}

/** A prompt that does not fit even by this count is not worth sending, and Ollama would cut it without a word. */
export const fewestLikelyTokens = (order: ChatOrder) =>
  Math.floor(promptBytes(order) / BYTES_PER_TOKEN.sparse);

export const bytesThatFit = (tokens: number) => tokens * BYTES_PER_TOKEN.dense;

/** A message, with the results of the tools that it called. */
function turnsOf(messages: Message[]): Message[][] {
  const turns: Message[][] = [];
  for (const message of messages) {
    if (message.role === 'system') continue;
    const last = turns.at(-1);
    if (last && message.role === 'tool') last.push(message);
    else turns.push([message]);
  }
  return turns;
}

const isUsers = (turn: Message[] | undefined) => turn?.[0]?.role === 'user';

/**
 * Drops the oldest turns until the prompt has at most `maxBytes`. System text and the newest turn always stay. So
 * does the first user message, which usually sets the task, if there is room for it.
 */
export function trim(order: ChatOrder, maxBytes: number): ChatOrder {
  if (promptBytes(order) <= maxBytes) return order;
  const turns = turnsOf(order.messages);
  const newest = turns.pop() ?? [];
  const kept = new Set([...order.messages.filter(({ role }) => role === 'system'), ...newest]);
  let room = maxBytes - fixedBytes(order) - total([...kept]);

  const opening = turns.find(isUsers);
  const keepsOpening = opening && total(opening) <= room;
  if (keepsOpening) room -= total(opening);

  const recent: Message[][] = [];
  for (const turn of turns.toReversed()) {
    if (turn === opening || total(turn) > room) break;
    room -= total(turn);
    recent.push(turn);
  }
  if (keepsOpening) recent.push(opening);

  // Providers want a conversation to begin with the user, even if that does not fit.
  while (recent.length > 0 && !isUsers(recent.at(-1))) recent.pop();
  if (recent.length === 0 && !isUsers(newest)) recent.push(turns.findLast(isUsers) ?? []);

  for (const message of recent.flat()) kept.add(message);
  return { ...order, messages: order.messages.filter((message) => kept.has(message)) };
}
