import type { LanguageModelV3CallOptions } from '@ai-sdk/provider';
import type { ChatRequest } from '#protocol';

/** A request for a reply, with the options that only the gateway has. */
export interface ChatOrder extends ChatRequest {
  options?: Pick<
    LanguageModelV3CallOptions,
    'topP' | 'stopSequences' | 'seed' | 'presencePenalty' | 'frequencyPenalty' | 'toolChoice'
  >;
  /** Any JSON object, where `schema` is not given. */
  wantsJson?: boolean;
  /** It comes from a program that expects a provider's own ways: nothing is trimmed, and an empty reply is a reply. */
  isVerbatim?: boolean;
}
