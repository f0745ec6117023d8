// The environment of agents' processes. A provider's key reaches only an agent that names it in `sandbox.env`.
import type { Manifest } from '#protocol';
import { GATEWAY_APIS, gatewayVariables, OTHER_PROVIDER_KEYS, PLACEHOLDER_KEY } from '#protocol/gateway';
import type { Settings } from '#settings';

const GATEWAY_KEYS: string[] = GATEWAY_APIS.flatMap(({ keys }) => keys);

/** Those of `sandbox.env` that the worker has. */
const namedBy = ({ sandbox }: Manifest, { agentEnv }: Settings) =>
  (sandbox.env ?? []).filter((name) => agentEnv[name] !== undefined);

const withheldKeys = ({ providerKeys }: Settings) => [
  ...GATEWAY_KEYS,
  ...OTHER_PROVIDER_KEYS,
  ...providerKeys,
];

/** The providers' keys that an agent gets. Agents share a process only if theirs are the same. */
export function providerKeysOf(manifest: Manifest, settings: Settings): string[] {
  const named = namedBy(manifest, settings);
  return [...new Set(withheldKeys(settings))].filter((name) => named.includes(name));
}

/** For a sandbox: only what it names, and the gateway. A provider's key brings that provider's address along. */
export function sandboxVariables(
  manifest: Manifest,
  settings: Settings,
  url: string,
  key: string,
): NodeJS.ProcessEnv {
  const named = namedBy(manifest, settings);
  const addresses = GATEWAY_APIS.flatMap(({ keys, addresses }) =>
    keys.some((name) => named.includes(name)) ? addresses : [],
  );
  const own = Object.entries(settings.agentEnv).filter(([name]) => [...named, ...addresses].includes(name));
  return { ...Object.fromEntries(own), ...gatewayVariables(url, key, named) };
}

/** For persistent agents: the worker's own, with the gateway in place of the providers. */
export function hostVariables(manifests: Manifest[], settings: Settings, url: string): NodeJS.ProcessEnv {
  const named = manifests.flatMap((manifest) => namedBy(manifest, settings));
  const withheld = withheldKeys(settings).filter((name) => !named.includes(name));
  const own = Object.entries(settings.agentEnv).flatMap(([name, value]) => {
    if (!withheld.includes(name)) return [[name, value] as const];
    // A client that finds no key at all may keep the file from loading, with no word of the cause.
    return GATEWAY_KEYS.includes(name) ? [] : [[name, PLACEHOLDER_KEY] as const];
  });
  return { ...Object.fromEntries(own), ...gatewayVariables(url, PLACEHOLDER_KEY, named), GODMODE_URL: url };
}
