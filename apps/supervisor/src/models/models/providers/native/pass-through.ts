// Decides whether a gateway's request goes to a model as its caller wrote it.
import { mediaOf } from '#protocol/content';
import type { ModelConfig, ProviderConfig } from '../../../../config/index.js';
import type { ChatParams, NativeApi, NativeRequest } from '../../chat-params.js';
import { Fault, NO_TOKENS } from '../../faults.js';

/** Ollama and Z.ai are left out, since they pass over fields that they lack. */
const SPEAKS: Record<NativeApi, (provider: ProviderConfig) => boolean> = {
  chat: ({ kind }) => kind === 'openai' || kind === 'azure' || kind === 'openai-compatible',
  responses: (provider) => SPEAKS.chat(provider) && provider.api === 'responses',
  anthropic: ({ kind }) => kind === 'anthropic',
};

/** A provider that is set up otherwise, or a history that a chat client cannot write in full, is served better by a translation. */
function prefersTranslation({ provider, effort }: ModelConfig, params: ChatParams, api: NativeApi): boolean {
  const { schema, wantsJson, messages } = params;
  if (effort && !params.effort) return true;
  if (schema ? provider.json !== 'schema' : wantsJson && provider.json === 'prompt') return true;
  if (api !== 'chat') return false;
  return (
    provider.api === 'responses' ||
    messages.some((message) =>
      message.role === 'assistant'
        ? message.providerState
        : message.role === 'tool' && mediaOf(message.content).length > 0,
    )
  );
}

/** The request as it was written, if that is what the model is to get. */
export function passedTo(model: ModelConfig, params: ChatParams): NativeRequest | undefined {
  const { native } = params;
  if (!native || native.needsTranslation || !SPEAKS[native.api](model.provider)) return undefined;
  return native.untranslatable.length > 0 || !prefersTranslation(model, params, native.api)
    ? native
    : undefined;
}

/** `field` is a path in the caller's request. */
export function unsupportedField(
  field: string,
  why = 'The API that it is asked by has no such thing',
): Fault {
  const detail = `${field}: ${why}. Leave it out, or use another model.`;
  return new Fault('unsupported_field', detail, { tokens: NO_TOKENS, field });
}

export function assertCarried(model: ModelConfig, params: ChatParams): void {
  const [field] = params.native?.untranslatable ?? [];
  if (field !== undefined && !passedTo(model, params)) throw unsupportedField(field);
}
