import type { PromptCuts } from '#protocol';
import { applyCuts, planCuts } from '#protocol/prompt-cuts';
import type { ModelConfig } from '../../config/index.js';
import type { ChatParams } from './chat-params.js';
import { bytesThatFit, fewestLikelyTokens, fixedBytes, messageBytes, promptBytes } from './context-window.js';
import { Fault } from './faults.js';

/** How much of a prompt is kept after it has been found too long. */
const SHORTEN_FACTOR = 2 / 3;
/** By this size, all that can be cut has been. */
const FEWEST_BYTES = 100;

/**
 * A prompt as one model is sent it. A window that is only its kind's default may be far from the truth, so nothing is cut
 * or refused for it until the provider has said that the prompt is too long.
 */
export class FittedPrompt {
  params: ChatParams & { maxTokens: number };
  cuts?: PromptCuts;
  private maxBytes = Infinity;

  constructor(
    private readonly whole: ChatParams,
    private readonly model: ModelConfig,
  ) {
    const window = model.contextWindowSource === 'default' ? Infinity : model.contextWindow;
    const maxTokens = Math.min(whole.maxTokens ?? model.maxTokens, window);
    this.params = { ...whole, maxTokens };
    // A large `maxTokens` must not take more than half of the window from the prompt.
    if (window < Infinity) this.cutTo(bytesThatFit(window - Math.min(maxTokens, window / 2)), true);
  }

  /** Only a window from the file is held against a prompt. Its server may be one that cuts a prompt and does not say so. */
  assertMayFit(): void {
    const { contextWindow, contextWindowSource } = this.model;
    if (contextWindowSource !== 'file' || promptBytes(this.params) <= bytesThatFit(contextWindow)) return;
    const tokens = fewestLikelyTokens(this.params);
    if (tokens <= contextWindow) return;
    throw new Fault(
      'context_window',
      `The prompt has some ${tokens} tokens or more, and contextWindow is ${contextWindow}.`,
    );
  }

  /** False if nothing more can be cut. */
  shorten(): boolean {
    const bytes = promptBytes(this.params);
    while (this.maxBytes > FEWEST_BYTES && !this.whole.native) {
      this.cutTo(Math.min(this.maxBytes, bytes) * SHORTEN_FACTOR, false);
      if (promptBytes(this.params) < bytes) return true;
    }
    return false;
  }

  private cutTo(maxBytes: number, isEstimate: boolean): void {
    const { whole } = this;
    if (whole.native) return;
    this.maxBytes = maxBytes;
    this.cuts = planCuts(whole, {
      maxBytes,
      fixedBytes: fixedBytes(whole),
      sizeOf: messageBytes,
      isEstimate,
    });
    if (this.cuts) this.params = { ...this.params, messages: applyCuts(whole.messages, this.cuts) };
  }
}
