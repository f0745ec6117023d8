import type { LanguageModelV3CallOptions } from '@ai-sdk/provider';
import type { ChatRequest } from '#protocol';

/** A chat request, with the options that only the gateway has. */
export interface ChatParams extends ChatRequest {
  options?: Pick<
    LanguageModelV3CallOptions,
    'topP' | 'stopSequences' | 'seed' | 'presencePenalty' | 'frequencyPenalty' | 'toolChoice'
  >;
  /** Any JSON object, where `schema` is not given. */
  wantsJson?: boolean;
  /** The caller expects a provider's raw behaviour: the prompt is not trimmed, and an empty reply is not a fault. */
  isVerbatim?: boolean;
}
