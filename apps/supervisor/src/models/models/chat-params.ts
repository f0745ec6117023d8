import type { LanguageModelV3CallOptions } from '@ai-sdk/provider';
import type { ChatRequest } from '#protocol';
import type { ItemToRecord } from '../record/index.js';

export type JsonObject = Record<string, unknown>;

/** The APIs that the gateway speaks. */
export type NativeApi = 'chat' | 'responses' | 'anthropic';

/** A request as its caller wrote it. A provider that speaks the same API gets this one, and any other a translation. */
export interface NativeRequest {
  api: NativeApi;
  body: JsonObject;
  headers?: Record<string, string>;
  /** The paths of its fields that no translation can carry. */
  untranslatable: string[];
  /** Set if only a translation can carry something else of it, such as a text file. */
  needsTranslation?: boolean;
  hasToolErrors?: boolean;
  /** The most input tokens of what it holds beyond its translation. */
  extraTokens: number;
  /** The lowest cap that its other fields allow. */
  leastCap?: number;
  /** It may be billed more than its tokens' price. */
  hasUnknownFees?: boolean;
  /** For the record: its fields that hold no text. */
  settings: JsonObject;
  /** For the record, if a later request may go on from this one. */
  items?: ItemToRecord[];
}

export type ChatTool = NonNullable<ChatRequest['tools']>[number] & { strict?: boolean };

/** A chat request, with the options that only the gateway has. */
export interface ChatParams extends ChatRequest {
  tools?: ChatTool[];
  options?: Pick<
    LanguageModelV3CallOptions,
    'topP' | 'stopSequences' | 'seed' | 'presencePenalty' | 'frequencyPenalty' | 'toolChoice'
  >;
  /** False if a reply may have only one call. */
  parallelToolCalls?: boolean;
  /** Any JSON object, where `schema` is not given. */
  wantsJson?: boolean;
  /** The reply must fit `schema`, since the caller does not check it. */
  isSchemaStrict?: boolean;
  /** With it, the caller expects a provider's own behaviour: nothing is trimmed or left out, and a reply may be empty. */
  native?: NativeRequest;
}

/** An event of a provider's stream. */
export type NativeEvent = JsonObject & { type: string };

/** A piece of a streamed reply. Without `native`, only text is streamed. A call's arguments follow it with nothing between. */
export type ReplyDelta =
  | { type: 'text' | 'reasoning' | 'arguments'; text: string }
  | { type: 'call'; id: string; name: string }
  | { type: 'event'; event: NativeEvent };

export type OnDelta = (delta: ReplyDelta) => void;
