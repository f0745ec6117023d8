// What the gateway and the processes that run agents agree on. This file needs no zod, so that a runner can load it.

/** Names the step that a call is made inside, percent-encoded, and which try of it that is. */
export const STEP_HEADER = 'godmode-step';
export const TRY_HEADER = 'godmode-try';

/** Precedes the error of a stream that a supervisor could not finish, as when it stops. Clients skip it as a comment. */
export const OUTAGE_NOTE = ': godmode unavailable\n';

/**
 * After a failed call, the AI SDK's `streamText` gives the text that it has so far, as if that were the answer. A request
 * that was too large to read may have been such a stream.
 */
export const hidesErrors = (userAgent: string | null | undefined, body: unknown) =>
  userAgent?.includes('ai-sdk/') === true &&
  (body === undefined || (Object(body) as { stream?: unknown }).stream === true);

/** Stands in a host's environment for a provider's key. At each call, the host puts the attempt's token in its place. */
export const PLACEHOLDER_KEY = 'godmode-placeholder-key';

export const OWN_KEY_REMEDY =
  "To call a provider directly, with no budget and no record, name its key in the agent's `sandbox.env`.";

export const NO_ATTEMPT = `This call belongs to no attempt, so no task would pay for it. Make it from the handler, by \`fetch\`, or give the client \`ctx.token\` as its key. ${OWN_KEY_REMEDY}`;

/** Each API of the gateway, with the variables that its clients read. The first key is the one that is set. */
export const GATEWAY_APIS = [
  { path: '/openai/v1', keys: ['OPENAI_API_KEY'], addresses: ['OPENAI_BASE_URL', 'OPENAI_API_BASE'] },
  {
    path: '/anthropic',
    keys: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'],
    addresses: ['ANTHROPIC_BASE_URL'],
  },
] as const;

/** The keys of the providers whose own API the gateway does not speak. */
export const OTHER_PROVIDER_KEYS = [
  ...[
    'AZURE_OPENAI_API_KEY',
    'AZURE_API_KEY',
    'GEMINI_API_KEY',
    'GOOGLE_GENERATIVE_AI_API_KEY',
    'GOOGLE_API_KEY',
  ],
  ...['ZAI_API_KEY', 'OLLAMA_API_KEY', 'OPENAI_COMPATIBLE_API_KEY'],
];

/** What points clients at the gateway, except for the APIs of which the agent has a key of its own. */
export function gatewayVariables(url: string, key: string, own: readonly string[]): Record<string, string> {
  const served = GATEWAY_APIS.filter(({ keys }) => !keys.some((name) => own.includes(name)));
  return {
    // The OpenAI Agents SDK would otherwise post each prompt, and the key, to OpenAI's own address.
    ...(!own.includes('OPENAI_AGENTS_DISABLE_TRACING') && { OPENAI_AGENTS_DISABLE_TRACING: '1' }),
    ...Object.fromEntries(
      served.flatMap(({ path, keys, addresses }) => [
        [keys[0], key],
        ...addresses.map((name) => [name, url.replace(/\/+$/, '') + path]),
      ]),
    ),
  } as Record<string, string>;
}
