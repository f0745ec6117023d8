import type { ChatFailure, Shortfall } from '#protocol';
import type { ModelConfig } from '../../config/index.js';

export interface Tokens {
  inputTokens: number;
  outputTokens: number;
}

export const NO_TOKENS: Tokens = { inputTokens: 0, outputTokens: 0 };

/** All that can go wrong with one try, and what follows: wait, retry a few times, go to a fallback, or stop. */
export const FAULTS = {
  throttled: { next: 'wait', says: 'is throttled' },
  unreachable: { next: 'retry', says: 'cannot be reached' },
  server_error: { next: 'retry', says: 'had an error' },
  broken_reply: { next: 'retry', says: 'sent a reply that broke off or cannot be read' },
  stalled: { next: 'retry', says: 'stalled' },
  empty_reply: { next: 'retry', says: 'sent an empty reply' },
  no_key: { next: 'fall back', says: 'has no key' },
  bad_key: { next: 'fall back', says: 'did not accept the key' },
  billing: { next: 'fall back', says: 'is out of credit or quota' },
  no_price: { next: 'fall back', says: 'has no price' },
  unknown_model: { next: 'fall back', says: 'is unknown to its provider' },
  context_window: { next: 'fall back', says: 'cannot fit the prompt in its context window' },
  max_tokens: { next: 'fall back', says: 'used up maxTokens before it wrote anything' },
  too_large: { next: 'fall back', says: 'sent a reply that is too large' },
  rejected: { next: 'fall back', says: 'refused the request' },
  content_filter: { next: 'stop', says: 'was stopped by its content filter' },
} as const;
export type FaultName = keyof typeof FAULTS;

export class Fault extends Error {
  /** What the provider will bill for the try. Unset if that is not known. */
  readonly tokens?: Tokens;
  readonly retryAfterMs?: number;

  constructor(
    override readonly name: FaultName,
    detail: string,
    facts: { tokens?: Tokens; retryAfterMs?: number } = {},
  ) {
    super(detail);
    this.tokens = facts.tokens;
    this.retryAfterMs = facts.retryAfterMs;
  }

  describe({ name, id }: ModelConfig): string {
    const summary = `The model "${name}" (${id}) ${FAULTS[this.name].says} [${this.name}].`;
    return this.message ? `${summary} ${this.message}` : summary;
  }
}

/** The end of a call that no try could answer. */
export class ModelError extends Error {
  constructor(
    readonly failure: ChatFailure,
    /** Of the last try, if there was one. */
    readonly fault?: FaultName,
  ) {
    super(failure.message);
  }
}

/** A budget has no room for a call, and would have none even if no other call were in flight. */
export class OutOfBudget extends Error {
  constructor(
    readonly shortfall: Shortfall,
    readonly pauses: boolean,
    message: string,
  ) {
    super(message);
  }
}
