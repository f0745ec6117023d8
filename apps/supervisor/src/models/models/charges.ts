// Turns tokens into money. All amounts are whole nano-dollars.
import type { ModelConfig, Rates } from '../../config/index.js';
import type { Charge } from '../../engine/index.js';
import type { TokenCounts } from './faults.js';

function nanoUsdAt(rates: Rates, tokens: TokenCounts): number {
  const { inputTokens, outputTokens, cachedTokens = 0, cacheWriteTokens = 0 } = tokens;
  const microUsd =
    (inputTokens - cachedTokens - cacheWriteTokens) * rates.input +
    cachedTokens * rates.cacheRead +
    cacheWriteTokens * rates.cacheWrite +
    outputTokens * rates.output +
    // A request that was refused took no tokens, and has no fee either.
    (inputTokens > 0 ? rates.request * 1e6 : 0);
  return Math.round(microUsd * 1000);
}

function toCharge(tokens: TokenCounts, rates: Rates | undefined, isEstimate: boolean): Charge {
  const { inputTokens, outputTokens, cachedTokens = 0, reasoningTokens = 0 } = tokens;
  const nanoUsd = rates ? nanoUsdAt(rates, tokens) : 0;
  return {
    inputTokens,
    outputTokens,
    cachedTokens,
    reasoningTokens,
    nanoUsd,
    estimatedNanoUsd: isEstimate ? nanoUsd : 0,
    unpricedTokens: rates ? 0 : inputTokens + outputTokens,
  };
}

/** For the usage that a provider has just reported. */
export function chargeFor(tokens: TokenCounts, { price }: ModelConfig, hasUnknownFees = false): Charge {
  const isEstimate = hasUnknownFees || price?.isEstimate === true;
  return toCharge(tokens, price?.ratesAt(new Date(), tokens.inputTokens), isEstimate);
}

/** The most that a request can cost, whenever it is sent and whatever the provider's cache does with its prompt. */
export function mostChargeFor(bound: TokenCounts, { price }: ModelConfig): Charge {
  const rates = price?.highestRates(bound.inputTokens);
  const highest = rates && { ...rates, input: Math.max(rates.input, rates.cacheRead, rates.cacheWrite) };
  return toCharge(bound, highest, true);
}

/** What each token of a request's cap adds to `mostChargeFor`. */
export function nanoUsdPerOutputToken({ inputTokens }: TokenCounts, { price }: ModelConfig): number {
  return (price?.highestRates(inputTokens).output ?? 0) * 1000;
}
