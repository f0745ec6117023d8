// What each kind of provider has by default, and the variables that its users already set.
import { SetupError } from '#protocol';
import type { Settings } from '#settings';
import { baseUrlSchema, type Kind, type ProviderEntry } from './model-schema.js';

const OLLAMA_PORT = '11434';

interface KindDefaults {
  baseUrl?: string;
  window: number;
  isHosted?: true;
  /** In place of KIND_API_KEY and KIND_BASE_URL. The first that is set counts. */
  keyVariables?: [string, ...string[]];
  urlVariables?: [string, ...string[]];
}

export const KIND_DEFAULTS: Record<Kind, KindDefaults> = {
  'openai-compatible': { window: 32_768 },
  zai: { baseUrl: 'https://api.z.ai/api/paas/v4', window: 128_000, isHosted: true },
  openai: { baseUrl: 'https://api.openai.com/v1', window: 128_000, isHosted: true },
  azure: {
    window: 128_000,
    isHosted: true,
    keyVariables: ['AZURE_OPENAI_API_KEY', 'AZURE_API_KEY'],
    urlVariables: ['AZURE_OPENAI_ENDPOINT', 'AZURE_BASE_URL'],
  },
  anthropic: { baseUrl: 'https://api.anthropic.com/v1', window: 200_000, isHosted: true },
  google: {
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    window: 128_000,
    isHosted: true,
    keyVariables: ['GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY', 'GOOGLE_API_KEY'],
  },
  ollama: { baseUrl: `http://127.0.0.1:${OLLAMA_PORT}/v1`, window: 4096 },
};

const variableOf = (kind: Kind, suffix: string) => `${kind.toUpperCase().replace('-', '_')}_${suffix}`;

const firstSet = (variables: [string, ...string[]], settings: Settings) =>
  variables.find((variable) => settings.variable(variable)) ?? variables[0];

/** All that may hold the provider's key. */
export function keyVariablesOf({ kind, apiKeyEnv }: ProviderEntry): [string, ...string[]] {
  return apiKeyEnv ? [apiKeyEnv] : (KIND_DEFAULTS[kind].keyVariables ?? [variableOf(kind, 'API_KEY')]);
}

export const keyVariableOf = (entry: ProviderEntry, settings: Settings) =>
  firstSet(keyVariablesOf(entry), settings);

/** For a first try with no file: each hosted provider whose key is set, with all of its models. */
export function providersWithKeys(settings: Settings): Map<string, ProviderEntry> {
  const kinds = (Object.keys(KIND_DEFAULTS) as Kind[]).filter((kind) => {
    const { isHosted, baseUrl } = KIND_DEFAULTS[kind];
    return isHosted && baseUrl && settings.variable(keyVariableOf({ kind }, settings));
  });
  return new Map(kinds.map((kind) => [kind, { kind, models: 'any' }]));
}

export function baseUrlOf(name: string, { kind, baseUrl }: ProviderEntry, settings: Settings): string {
  const variable = firstSet(KIND_DEFAULTS[kind].urlVariables ?? [variableOf(kind, 'BASE_URL')], settings);
  const url = baseUrl ?? settings.variable(variable) ?? KIND_DEFAULTS[kind].baseUrl;
  if (!url) {
    throw new SetupError(
      `The provider "${name}" has no address. Give it a baseUrl in godmode.yaml, or set ${variable}.`,
    );
  }
  const [issue] = baseUrlSchema.safeParse(url).error?.issues ?? [];
  if (issue) throw new SetupError(`${variable}: ${issue.message}`);
  // Azure's portal shows a resource's address without the path of its API.
  return kind === 'azure' ? url.replace(/^([^/]+\/\/[^/]+)(\/openai)?\/?$/, '$1/openai/v1') : url;
}

/** Ollama is often set up as OpenAI's stand-in, and asked in that way it cuts a long prompt silently. */
export function kindAt(baseUrl: string, kind: Kind): Kind {
  const speaksOpenAi = kind === 'openai' || kind === 'openai-compatible';
  return speaksOpenAi && new URL(baseUrl).port === OLLAMA_PORT ? 'ollama' : kind;
}

/** Many servers take OpenAI's place at another address, and most of them have only chat completions. */
export function defaultApi(kind: Kind, baseUrl: string): NonNullable<ProviderEntry['api']> {
  const isOpenAi = kind === 'openai' && /(^|\.)api\.openai\.com$/.test(new URL(baseUrl).hostname);
  return isOpenAi || kind === 'azure' ? 'responses' : 'chat';
}
