// One request for a reply, to one provider.
import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3FinishReason,
  LanguageModelV3GenerateResult,
  LanguageModelV3Usage,
} from '@ai-sdk/provider';
import { type ChatReply, LIMITS } from '#protocol';
import { formatMegabytes } from '#util/text';
import type { ModelConfig } from '../../../config/index.js';
import type { ChatOrder } from '../chat-order.js';
import { Fault, type FaultName, type Tokens } from '../faults.js';
import { toCallOptions } from './call-options.js';
import { chatClientOf } from './connect.js';
import { exchange } from './exchange.js';

export type Answer = Omit<ChatReply, 'model' | 'usage'>;

type Written = Required<Omit<Answer, 'finish'>>;
type Generated = Written & Pick<LanguageModelV3GenerateResult, 'finishReason' | 'usage'>;

/** Failures that come as the finish reason of a reply. */
const FAILED_FINISHES = new Map<string | undefined, FaultName>([
  ['sensitive', 'content_filter'],
  ['model_context_window_exceeded', 'context_window'],
  ['network_error', 'server_error'],
  ['error', 'server_error'],
]);

const isCount = (count: number | undefined): count is number =>
  count !== undefined && count >= 0 && count < 2 ** 31 && Number.isInteger(count);

/** No prompt has no tokens, so a count of 0 means that the server does not count. */
export function reported(
  inputTokens: number | undefined,
  outputTokens: number | undefined,
): Tokens | undefined {
  return isCount(inputTokens) && inputTokens > 0 && isCount(outputTokens)
    ? { inputTokens, outputTokens }
    : undefined;
}

const tokensOf = (usage: LanguageModelV3Usage) => reported(usage.inputTokens.total, usage.outputTokens.total);

async function generate(client: LanguageModelV3, options: LanguageModelV3CallOptions): Promise<Generated> {
  const { content, finishReason, usage } = await client.doGenerate(options);
  const written: Written = { text: '', reasoning: '', toolCalls: [] };
  for (const part of content) {
    if (part.type === 'text' || part.type === 'reasoning') written[part.type] += part.text;
    if (part.type === 'tool-call')
      written.toolCalls.push({ id: part.toolCallId, name: part.toolName, arguments: part.input });
  }
  return { ...written, finishReason, usage };
}

async function stream(
  client: LanguageModelV3,
  options: LanguageModelV3CallOptions,
  { heard, onText }: { heard: () => void; onText: (text: string) => void },
): Promise<Generated> {
  const written: Written = { text: '', reasoning: '', toolCalls: [] };
  let ending: Pick<Generated, 'finishReason' | 'usage'> | undefined;
  let chars = 0;
  for await (const part of (await client.doStream(options)).stream) {
    heard();
    if ('delta' in part && (chars += part.delta.length) > LIMITS.payloadBytes) {
      throw new Fault('too_large', `The limit is ${formatMegabytes(LIMITS.payloadBytes)}.`);
    }
    if (part.type === 'text-delta' && part.delta) {
      written.text += part.delta;
      onText(part.delta);
    }
    if (part.type === 'reasoning-delta') written.reasoning += part.delta;
    if (part.type === 'tool-call')
      written.toolCalls.push({ id: part.toolCallId, name: part.toolName, arguments: part.input });
    if (part.type === 'finish') ending = { finishReason: part.finishReason, usage: part.usage };
    if (part.type === 'error') throw part.error;
  }
  if (!ending?.finishReason.raw) throw new Fault('broken_reply', 'The stream ended without a finish reason.');
  return { ...written, ...ending };
}

function faultIn({ unified, raw }: LanguageModelV3FinishReason): FaultName | undefined {
  return unified === 'content-filter' ? 'content_filter' : FAILED_FINISHES.get(raw);
}

function judge(
  generated: Generated,
  { isVerbatim, maxTokens }: ChatOrder,
): { value: Answer; tokens?: Tokens } {
  const { text, reasoning, toolCalls, finishReason } = generated;
  const tokens = tokensOf(generated.usage);
  const fault = faultIn(finishReason);
  if (fault) throw new Fault(fault, `Its finish reason was "${finishReason.raw ?? fault}".`, { tokens });

  const isCut = finishReason.unified === 'length';
  if (!isVerbatim && text.trim() === '' && toolCalls.length === 0) {
    throw isCut
      ? new Fault('max_tokens', `Thinking counts against it too. Raise it from ${maxTokens ?? 0}.`, {
          tokens,
        })
      : new Fault('empty_reply', '', { tokens });
  }
  // Some servers say "stop" after a tool call.
  const whole = toolCalls.length > 0 ? 'tool_calls' : 'stop';
  return {
    value: { text, reasoning: reasoning || undefined, toolCalls, finish: isCut ? 'length' : whole },
    tokens,
  };
}

/** It throws a `Fault`, or the reason of the signal. */
export async function sendChat(
  model: ModelConfig,
  order: ChatOrder,
  signal: AbortSignal,
  onText: (text: string) => void,
): Promise<{ value: Answer; tokens?: Tokens }> {
  const { provider } = model;
  const client = await chatClientOf(model);
  const silenceMs = order.stream ? provider.silenceMs.stream : provider.silenceMs.whole;
  const generated = await exchange(provider, { signal, silenceMs }, (abortSignal, heard) => {
    const options = { ...toCallOptions(order, model), abortSignal };
    return order.stream ? stream(client, options, { heard, onText }) : generate(client, options);
  });
  return judge(generated, order);
}
