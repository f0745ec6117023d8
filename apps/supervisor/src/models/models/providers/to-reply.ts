// Turns what was received from a provider into a reply, or into the fault that it reports.
import type { ChatReply, ToolCall } from '#protocol';
import { shorten } from '#util/text';
import type { ChatParams, JsonObject } from '../chat-params.js';
import { Fault, type FaultName, NO_TOKENS, type TokenCounts } from '../faults.js';
import { announcesToolCall, isUnexplained, meaningOf } from './finish-reason.js';
import { parseBody } from './provider-error.js';
import type { Received } from './receive.js';
import { brokenConstraint, withoutCodeBlock } from './reply-constraints.js';
import type { ThinkingFilter } from './thinking-filter.js';
import { withNewIds } from './tool-call-ids.js';
import { tokensOf } from './usage.js';

export interface ProviderReply extends Omit<ChatReply, 'model' | 'usage'> {
  /** As it came, if it is to reach its caller so. */
  native?: JsonObject;
}

/** A fault that came as a reply, which the record keeps. */
export class UnusableReply extends Fault {
  constructor(
    name: FaultName,
    detail: string,
    tokens: TokenCounts | undefined,
    readonly reply: Omit<ProviderReply, 'finish'>,
  ) {
    super(name, detail, { tokens });
  }
}

const REFUSAL_CHARS = 300;
const MODEL_ID_CHARS = 200;

export const answeredByOf = (modelId: unknown) =>
  (typeof modelId === 'string' && modelId.slice(0, MODEL_ID_CHARS)) || undefined;

/** OpenAI ends a refusal with the same reason as an answer. */
function describeFinish({ finishReason: { raw } }: Received, text: string): string {
  return !raw || raw === 'stop'
    ? `It refused: ${shorten(text, REFUSAL_CHARS)}`
    : `Its finish reason was "${shorten(raw, REFUSAL_CHARS)}".`;
}

/** Some servers give the finish reason of a tool call even to one that the cap has cut. */
const isUnfinished = (call: ToolCall) => parseBody(call.arguments) === undefined;

/** `filter` has been given all of the text. */
export function toReply(
  received: Received,
  filter: ThinkingFilter,
  params: ChatParams,
): { value: ProviderReply; tokens?: TokenCounts } {
  const { native, maxTokens, messages } = params;
  const content = withNewIds(received.content, messages);
  const tokens = tokensOf(
    received.counts,
    content.some((part) => !('text' in part) || part.text),
  );
  const toolCalls = content.flatMap((part) =>
    part.type === 'tool-call' ? { id: part.toolCallId, name: part.toolName, arguments: part.input } : [],
  );
  const thought = content.map((part) => (part.type === 'reasoning' ? part.text : '')).join('');
  const replySoFar = () => ({
    text: filter.text,
    reasoning: thought + filter.thinking || undefined,
    toolCalls,
    answeredBy: answeredByOf(received.modelId),
  });

  const meaning = meaningOf(received.finishReason);
  if (meaning !== 'stop' && meaning !== 'length') {
    const wasRefused = meaning === 'context_window' && content.length === 0;
    const billed = tokens ?? (wasRefused ? NO_TOKENS : undefined);
    throw new UnusableReply(meaning, describeFinish(received, filter.text), billed, replySoFar());
  }

  const isAtCap = tokens !== undefined && tokens.outputTokens >= (maxTokens ?? Infinity);
  const lacksCall = toolCalls.length === 0 && announcesToolCall(received.finishReason);
  const mayBeCut = isUnexplained(received.finishReason) || lacksCall || toolCalls.some(isUnfinished);
  const isTruncated = meaning === 'length' || (isAtCap && mayBeCut);
  filter.end(!isTruncated && !lacksCall && toolCalls.length === 0);
  const reply = replySoFar();
  if (lacksCall && !isTruncated) {
    throw new UnusableReply('broken_reply', 'It stopped to call a tool, but has no call.', tokens, reply);
  }
  if (native && !isTruncated) {
    if (!params.stream && (params.schema ?? params.wantsJson)) reply.text = withoutCodeBlock(reply.text);
    const broken = brokenConstraint(reply, params);
    if (broken) throw new UnusableReply('unfit_reply', broken, tokens, reply);
  }
  if (!native && reply.text.trim() === '' && toolCalls.length === 0) {
    const advice = `Thinking counts against it too. Raise it from ${maxTokens ?? 0}.`;
    throw isTruncated
      ? new UnusableReply('max_tokens', advice, tokens, reply)
      : new UnusableReply('empty_reply', '', tokens, reply);
  }
  // Some servers say "stop" after a tool call.
  const normalFinish = toolCalls.length > 0 ? 'tool_calls' : 'stop';
  return { value: { finish: isTruncated ? 'length' : normalFinish, ...reply }, tokens };
}
