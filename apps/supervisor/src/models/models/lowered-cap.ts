// A call whose cap does not fit its budgets is sent with the cap that does. Most replies are far shorter than their cap.
import type { ProviderRequest } from './call-meter.js';
import type { ChatParams, OnDelta, ReplyDelta } from './chat-params.js';
import { Fault, type TokenCounts } from './faults.js';
import type { ProviderReply } from './providers/send-chat.js';

/** The lowest cap that OpenAI takes. */
const LEAST_CAP = 16;
/** A caller that names a small cap expects to use much of it, so a lower one would only waste what is left. */
const LEAST_NAMED_CAP = 256;

type ChatRequest = ProviderRequest<ProviderReply>;

/** The lowest cap with which a call is still worth sending. */
export const leastCapOf = ({ maxTokens, native }: ChatParams) =>
  Math.max(maxTokens === undefined ? LEAST_CAP : LEAST_NAMED_CAP, native?.leastCap ?? 0);

export const textIn = (delta: ReplyDelta) => (delta.type === 'text' ? delta.text : '');

/** For the record of a call that broke off. */
export const partialReply = (text: string) => (text ? { text, toolCalls: [] } : undefined);

export class CutByBudget extends Fault {
  constructor(
    readonly cap: number,
    tokens: TokenCounts | undefined,
  ) {
    super('budget_cap', `There was room for ${cap} tokens.`, { tokens });
  }
}

/**
 * Makes a request throw `CutByBudget` if its reply hits the cap. A stream is held back until the reply is known to be whole,
 * since a reader cannot be made to forget it.
 */
export function refusingCuts(requestWith: (onDelta: OnDelta) => ChatRequest, onDelta: OnDelta): ChatRequest {
  const held: ReplyDelta[] = [];
  let cut: ProviderReply | undefined;
  const request = requestWith((delta) => held.push(delta));
  const cap = request.bound.outputTokens;
  return {
    ...request,
    async send(signal) {
      const sent = await request.send(signal).catch((error: unknown) => {
        throw error instanceof Fault && error.name === 'max_tokens'
          ? new CutByBudget(cap, error.tokens)
          : error;
      });
      if (sent.value.finish === 'length') {
        cut = sent.value;
        throw new CutByBudget(cap, sent.tokens);
      }
      for (const delta of held) onDelta(delta);
      return sent;
    },
    replyOf: (reply = cut) => request.replyOf?.(reply) ?? partialReply(held.map(textIn).join('')),
  };
}
