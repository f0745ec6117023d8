// Decides whether a gateway's request goes to a model as its caller wrote it.
import type { Message } from '#protocol';
import { mediaOf } from '#protocol/content';
import type { ModelConfig, ProviderConfig } from '../../../../config/index.js';
import type { ChatParams, JsonObject, NativeApi, NativeRequest } from '../../chat-params.js';
import { Fault, NO_TOKENS } from '../../faults.js';

/** Ollama and Z.ai are left out, since they pass over fields that they lack. */
const SPEAKS: Record<NativeApi, (provider: ProviderConfig) => boolean> = {
  chat: ({ kind }) => kind === 'openai' || kind === 'azure' || kind === 'openai-compatible',
  responses: (provider) => SPEAKS.chat(provider) && provider.api === 'responses',
  anthropic: ({ kind }) => kind === 'anthropic',
};

/** Many chat templates know no `developer`, and keep a system message only if it is the first. */
const hasUnusualSystemText = ({ messages }: JsonObject) =>
  (messages as JsonObject[]).some(
    ({ role }, index) => role === 'developer' || (role === 'system' && index > 0),
  );

/** Chat completions have no field for a reply's signatures, and none for a tool's images. */
const exceedsChat = (message: Message) =>
  message.role === 'assistant'
    ? message.providerState !== undefined
    : message.role === 'tool' && mediaOf(message.content).length > 0;

/** As it was written, the request would lose something, or pass over what godmode.yaml says of the model. */
function prefersTranslation(
  { provider, effort }: ModelConfig,
  params: ChatParams,
  native: NativeRequest,
): boolean {
  const { schema, wantsJson, messages } = params;
  if (effort && !params.effort) return true;
  if (schema ? provider.json !== 'schema' : wantsJson && provider.json === 'prompt') return true;
  if (native.api !== 'chat') return false;
  if (provider.api === 'responses' || messages.some(exceedsChat)) return true;
  return hasUnusualSystemText(native.body);
}

/** The request as it was written, if that is what the model is to get. */
export function passedTo(model: ModelConfig, params: ChatParams): NativeRequest | undefined {
  const { native } = params;
  if (!native || native.needsTranslation || !SPEAKS[native.api](model.provider)) return undefined;
  return native.untranslatable.length > 0 || !prefersTranslation(model, params, native) ? native : undefined;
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
