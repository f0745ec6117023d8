// Chooses the API for a call, and builds the request for it.
import type { Effort } from '#protocol';
import type { ModelConfig } from '../../../../config/index.js';
import type { ChatParams } from '../../chat-params.js';
import { anthropicRequest } from './anthropic.js';
import type { ApiRequest, Call } from './api-request.js';
import { chatCompletionsRequest } from './chat-completions.js';
import type { Features } from './features.js';
import { googleRequest } from './google.js';
import { lackingInResponses, responsesRequest } from './responses.js';

/** Under a smaller cap, a model that is left to itself may spend it all on thinking. */
const ROOM_TO_THINK = 4096;

/** Unset leaves it to the model. */
export function effortOf(
  model: ModelConfig,
  { effort, maxTokens = model.maxTokens }: ChatParams,
): Effort | undefined {
  const thinksOnlyIfAsked = model.provider.kind === 'zai' || maxTokens < ROOM_TO_THINK;
  return effort ?? model.effort ?? (thinksOnlyIfAsked ? 'none' : undefined);
}

export function callOf(params: ChatParams, model: ModelConfig, features: Features): Call {
  const { maxTokens = model.maxTokens } = params;
  return { model, params, maxTokens, effort: effortOf(model, params), features };
}

export function toRequest(params: ChatParams, model: ModelConfig, features: Features): ApiRequest {
  const call = callOf(params, model, features);
  const { kind, api } = model.provider;
  if (kind === 'anthropic') return anthropicRequest(call);
  if (kind === 'google') return googleRequest(call);

  const lacking = lackingInResponses(call);
  if (api === 'responses' && !lacking) return responsesRequest(call);
  if (features.use('chat completions', Boolean(params.tools?.length))) return chatCompletionsRequest(call);
  return { ...responsesRequest(call), lacking };
}
