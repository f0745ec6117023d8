// The AI SDK's providers are called directly, so nothing retries, logs or downloads behind the engine's back.
// Each is imported when it is first used.
import type { EmbeddingModelV3, LanguageModelV3 } from '@ai-sdk/provider';
import type { ModelConfig } from '../../../config/index.js';
import { anthropicFetch } from './anthropic-fetch.js';
import { ollamaFetch } from './ollama/ollama-fetch.js';
import { providerFetch } from './provider-fetch.js';
import type { ApiRequest, Body } from './requests/api-request.js';

function settingsOf(model: ModelConfig, amend?: ApiRequest['amend']) {
  const { kind, baseUrl, key } = model.provider;
  const send = kind === 'ollama' ? ollamaFetch(model) : kind === 'anthropic' ? anthropicFetch : providerFetch;
  const amended: typeof fetch = (url, init) => {
    if (!amend || typeof init?.body !== 'string') return send(url, init);
    return send(url, { ...init, body: JSON.stringify(amend(JSON.parse(init.body) as Body)) });
  };
  // Given no key, the AI SDK would take one from the environment, which is meant for another host.
  return { baseURL: baseUrl, apiKey: key ?? '', fetch: amended };
}

async function compatible(model: ModelConfig) {
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return createOpenAICompatible({
    ...settingsOf(model),
    name: 'compatible',
    // The client is shared, so a request that is passed through comes to it as an option.
    transformRequestBody: (body) => (body.asWritten as Body | undefined) ?? body,
    // Z.ai always sends it, and does not know the option.
    includeUsage: model.provider.kind !== 'zai',
    supportsStructuredOutputs: true,
  });
}

async function google(model: ModelConfig, amend?: ApiRequest['amend']) {
  const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
  return createGoogleGenerativeAI(settingsOf(model, amend));
}

/** This client compiles its schemas when it is made, which takes longer than a request to it. */
const compatibleClients = new WeakMap<ModelConfig, LanguageModelV3>();

export async function chatClientOf(model: ModelConfig, { api, amend }: ApiRequest): Promise<LanguageModelV3> {
  const { remoteName } = model;
  if (api === 'anthropic') {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    return createAnthropic(settingsOf(model, amend)).messages(remoteName);
  }
  if (api === 'responses') {
    const { createOpenAI } = await import('@ai-sdk/openai');
    return createOpenAI(settingsOf(model, amend)).responses(remoteName);
  }
  if (api === 'google') return (await google(model, amend)).chat(remoteName);
  const client = compatibleClients.get(model) ?? (await compatible(model)).chatModel(remoteName);
  compatibleClients.set(model, client);
  return client;
}

export async function embeddingClientOf(model: ModelConfig): Promise<EmbeddingModelV3> {
  const { provider, remoteName } = model;
  return provider.kind === 'google'
    ? (await google(model)).embeddingModel(remoteName.replace(/^models\//, ''))
    : (await compatible(model)).embeddingModel(remoteName);
}
