import type { ChatFailure, Shortfall } from '#protocol';
import type { ModelConfig } from '../../config/index.js';

export interface TokenCounts {
  inputTokens: number;
  outputTokens: number;
  /** The part of `inputTokens` that was read from the provider's cache. */
  cachedTokens?: number;
  /** The part of `inputTokens` that was written to it. */
  cacheWriteTokens?: number;
  /** The part of `outputTokens` that was thinking. */
  reasoningTokens?: number;
  /** The part of `outputTokens` that was counted outside the completion, which is all that a cap may bound. */
  uncappedTokens?: number;
}

export const NO_TOKENS: TokenCounts = { inputTokens: 0, outputTokens: 0 };

/** Every way in which a request can fail, and what follows: wait, retry a few times, go to a fallback, or stop. */
export const FAULTS = {
  throttled: { next: 'wait', description: 'is throttled' },
  unreachable: { next: 'retry', description: 'cannot be reached' },
  server_error: { next: 'retry', description: 'had an error' },
  broken_reply: { next: 'retry', description: 'sent a reply that broke off or cannot be read' },
  stalled: { next: 'retry', description: 'stalled' },
  empty_reply: { next: 'retry', description: 'sent an empty reply' },
  unfit_reply: { next: 'retry', description: 'sent a reply that the request rules out' },
  budget_cap: { next: 'retry', description: 'was cut off by what a budget had left' },
  no_key: { next: 'fall back', description: 'has no key' },
  bad_key: { next: 'fall back', description: 'did not accept the key' },
  billing: { next: 'fall back', description: 'is out of credit or quota' },
  no_price: { next: 'fall back', description: 'has no price' },
  over_budget: { next: 'fall back', description: 'was passed over, since it costs more than is left' },
  unknown_model: { next: 'fall back', description: 'is unknown to its provider' },
  context_window: { next: 'fall back', description: 'cannot fit the prompt in its context window' },
  max_tokens: { next: 'fall back', description: 'used up maxTokens before it wrote anything' },
  too_large: { next: 'fall back', description: 'sent a reply that is too large' },
  unsupported_media: { next: 'fall back', description: "cannot take the prompt's images or files" },
  unsupported_field: { next: 'fall back', description: 'cannot take a field of the request' },
  rejected: { next: 'fall back', description: 'refused the request' },
  content_filter: { next: 'stop', description: 'was stopped by its content filter' },
  bad_media: { next: 'stop', description: 'was given an image or a file that cannot be used' },
} as const;
export type FaultName = keyof typeof FAULTS;

export class Fault extends Error {
  /** What the provider will bill for the try. Unset if that is not known. */
  readonly tokens?: TokenCounts;
  readonly retryAfterMs?: number;
  /** The field of the request that it is about. */
  readonly field?: string;

  constructor(
    override readonly name: FaultName,
    detail: string,
    facts: { tokens?: TokenCounts; retryAfterMs?: number; field?: string } = {},
  ) {
    super(detail);
    this.tokens = facts.tokens;
    this.retryAfterMs = facts.retryAfterMs;
    this.field = facts.field;
  }

  describe({ name, id }: ModelConfig): string {
    const summary = `The model "${name}" (${id}) ${FAULTS[this.name].description} [${this.name}].`;
    return this.message ? `${summary} ${this.message}` : summary;
  }
}

/** A call failed on every model that it tried. */
export class ModelError extends Error {
  constructor(
    readonly failure: ChatFailure,
    /** Of the last try, if there was one. */
    readonly fault?: FaultName,
    /** The field of the request that it was about. */
    readonly field?: string,
  ) {
    super(failure.message);
  }
}

/** A budget cannot cover a call, and could not even if no other call were in flight. */
export class OutOfBudget extends Error {
  constructor(
    readonly shortfall: Shortfall,
    readonly pauses: boolean,
    message: string,
  ) {
    super(message);
  }
}
