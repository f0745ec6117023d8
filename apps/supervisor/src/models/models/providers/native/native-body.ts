// A caller's own request, with what the gateway changes in it.
import type { JsonObject, NativeRequest } from '../../chat-params.js';
import type { Call } from '../requests/api-request.js';
import { capFieldOf } from '../requests/chat-completions.js';
import { isReasoningGpt } from '../requests/gpt.js';

const ENCRYPTED_REASONING = 'reasoning.encrypted_content';

function chatFields({ stream, stream_options: options }: JsonObject, call: Call): JsonObject {
  return {
    max_tokens: undefined,
    max_completion_tokens: undefined,
    [capFieldOf(call)]: call.maxTokens,
    // Without it, the call would be charged its whole reservation.
    stream_options: stream ? { ...(options as JsonObject), include_usage: true } : undefined,
  };
}

/** Tenants share the provider's key, so nothing is stored there. Its reasoning is then lost unless it is asked for. */
function responsesFields({ include }: JsonObject, { model, maxTokens, features }: Call): JsonObject {
  const asked = Array.isArray(include) ? (include as unknown[]) : [];
  const adds =
    !asked.includes(ENCRYPTED_REASONING) &&
    isReasoningGpt(model) !== false &&
    features.use('encrypted reasoning');
  return {
    max_output_tokens: maxTokens,
    store: false,
    include: adds ? [...asked, ENCRYPTED_REASONING] : include,
  };
}

export function nativeBody({ api, body }: NativeRequest, call: Call): JsonObject {
  const named = { ...body, model: call.model.remoteName };
  if (api === 'anthropic') return { ...named, max_tokens: call.maxTokens };
  return { ...named, ...(api === 'chat' ? chatFields : responsesFields)(body, call) };
}
