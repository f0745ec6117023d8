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
import type { ChatParams } from '../chat-params.js';
import { Fault, type FaultName, type TokenCounts } from '../faults.js';
import { toCallOptions } from './call-options.js';
import { chatClientOf } from './connect.js';
import { withIdleTimeout } from './idle-timeout.js';

export type ProviderReply = Omit<ChatReply, 'model' | 'usage'>;

type Content = Required<Omit<ProviderReply, 'finish'>>;
type Generated = Content & Pick<LanguageModelV3GenerateResult, 'finishReason' | 'usage'>;

/** Failures that come as the finish reason of a reply. */
const FAILED_FINISHES = new Map<string | undefined, FaultName>([
  ['sensitive', 'content_filter'],
  ['model_context_window_exceeded', 'context_window'],
  ['network_error', 'server_error'],
  ['error', 'server_error'],
]);

const isCount = (count: number | undefined): count is number =>
  count !== undefined && count >= 0 && count < 2 ** 31 && Number.isInteger(count);

/** Every prompt has tokens, so a count of 0 means that the server does not count. */
export function reportedTokens(
  inputTokens: number | undefined,
  outputTokens: number | undefined,
): TokenCounts | undefined {
  return isCount(inputTokens) && inputTokens > 0 && isCount(outputTokens)
    ? { inputTokens, outputTokens }
    : undefined;
}

const tokensOf = (usage: LanguageModelV3Usage) =>
  reportedTokens(usage.inputTokens.total, usage.outputTokens.total);

async function generate(client: LanguageModelV3, options: LanguageModelV3CallOptions): Promise<Generated> {
  const { content, finishReason, usage } = await client.doGenerate(options);
  const output: Content = { text: '', reasoning: '', toolCalls: [] };
  for (const part of content) {
    if (part.type === 'text' || part.type === 'reasoning') output[part.type] += part.text;
    if (part.type === 'tool-call')
      output.toolCalls.push({ id: part.toolCallId, name: part.toolName, arguments: part.input });
  }
  return { ...output, finishReason, usage };
}

async function stream(
  client: LanguageModelV3,
  options: LanguageModelV3CallOptions,
  { onActivity, onText }: { onActivity: () => void; onText: (text: string) => void },
): Promise<Generated> {
  const output: Content = { text: '', reasoning: '', toolCalls: [] };
  let ending: Pick<Generated, 'finishReason' | 'usage'> | undefined;
  let chars = 0;
  for await (const part of (await client.doStream(options)).stream) {
    onActivity();
    if ('delta' in part && (chars += part.delta.length) > LIMITS.payloadBytes) {
      throw new Fault('too_large', `The limit is ${formatMegabytes(LIMITS.payloadBytes)}.`);
    }
    if (part.type === 'text-delta' && part.delta) {
      output.text += part.delta;
      onText(part.delta);
    }
    if (part.type === 'reasoning-delta') output.reasoning += part.delta;
    if (part.type === 'tool-call')
      output.toolCalls.push({ id: part.toolCallId, name: part.toolName, arguments: part.input });
    if (part.type === 'finish') ending = { finishReason: part.finishReason, usage: part.usage };
    if (part.type === 'error') throw part.error;
  }
  if (!ending?.finishReason.raw) throw new Fault('broken_reply', 'The stream ended without a finish reason.');
  return { ...output, ...ending };
}

function faultIn({ unified, raw }: LanguageModelV3FinishReason): FaultName | undefined {
  return unified === 'content-filter' ? 'content_filter' : FAILED_FINISHES.get(raw);
}

function toReply(
  generated: Generated,
  { isVerbatim, maxTokens }: ChatParams,
): { value: ProviderReply; tokens?: TokenCounts } {
  const { text, reasoning, toolCalls, finishReason } = generated;
  const tokens = tokensOf(generated.usage);
  const fault = faultIn(finishReason);
  if (fault) throw new Fault(fault, `Its finish reason was "${finishReason.raw ?? fault}".`, { tokens });

  const isTruncated = finishReason.unified === 'length';
  if (!isVerbatim && text.trim() === '' && toolCalls.length === 0) {
    throw isTruncated
      ? new Fault('max_tokens', `Thinking counts against it too. Raise it from ${maxTokens ?? 0}.`, {
          tokens,
        })
      : new Fault('empty_reply', '', { tokens });
  }
  // Some servers say "stop" after a tool call.
  const normalFinish = toolCalls.length > 0 ? 'tool_calls' : 'stop';
  return {
    value: {
      text,
      reasoning: reasoning || undefined,
      toolCalls,
      finish: isTruncated ? 'length' : normalFinish,
    },
    tokens,
  };
}

/** It throws a `Fault`, or the reason of the signal. */
export async function sendChat(
  model: ModelConfig,
  params: ChatParams,
  signal: AbortSignal,
  onText: (text: string) => void,
): Promise<{ value: ProviderReply; tokens?: TokenCounts }> {
  const { provider } = model;
  const client = await chatClientOf(model);
  const silenceMs = params.stream ? provider.silenceMs.stream : provider.silenceMs.whole;
  const generated = await withIdleTimeout(provider, { signal, silenceMs }, (abortSignal, onActivity) => {
    const options = { ...toCallOptions(params, model), abortSignal };
    return params.stream ? stream(client, options, { onActivity, onText }) : generate(client, options);
  });
  return toReply(generated, params);
}
