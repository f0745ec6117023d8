import type { ModelConfig } from '../../config/index.js';
import type { SentRequest } from '../record/index.js';
import type { ChatParams } from './chat-params.js';
import { passedTo } from './providers/native/pass-through.js';
import { knownFeatures } from './providers/requests/negotiate.js';
import { effortOf, toRequest } from './providers/requests/to-request.js';

/** For the record: a request that has been fitted to its model, with what the engine adds or changes for the provider. */
export function sentRequestOf(params: ChatParams & { maxTokens: number }, model: ModelConfig): SentRequest {
  const { system: own, messages, tools, schema, maxTokens, options, parallelToolCalls, native } = params;
  const common = { tools, schema, items: native?.items };
  if (native && passedTo(model, params)) {
    const { temperature, effort } = params;
    const system = own ? [{ role: 'system', content: own } as const] : [];
    const settings = { ...native.settings, maxTokens, temperature, effort, ...options };
    return { settings, messages: [...system, ...messages], ...common };
  }
  const { prompt, temperature } = toRequest({ ...params, messages: [] }, model, knownFeatures(model)).options;
  const system = prompt.flatMap(({ role, content }) => (role === 'system' ? { role, content } : []));
  return {
    settings: { maxTokens, temperature, effort: effortOf(model, params), parallelToolCalls, ...options },
    messages: [...system, ...messages],
    ...common,
  };
}
