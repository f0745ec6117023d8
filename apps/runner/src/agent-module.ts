import { pathToFileURL } from 'node:url';
import type { Client } from '#client';
import type { LoadRequest } from '#protocol';
import type { AgentDefinition } from '#sdk';
import { looksLikeAgent } from '#sdk/describe';
import type { WithinTrace } from '#telemetry/forward';
import { send } from './channel.js';

/** An agent file, loaded. */
export interface AgentModule {
  definitions: AgentDefinition[];
  withinTrace: WithinTrace;
  /** With the worker's key, or in a sandbox, which has none, with the attempt's token. */
  client(token?: string): Promise<Client>;
  attemptClient(token: string): Promise<Client>;
}

async function startTracing(): Promise<WithinTrace> {
  const { forwardSpans } = await import('#telemetry/forward');
  return forwardSpans((span) => send({ type: 'span', span: { ...span } }));
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** In a file that was compiled to CommonJS, the default export is a field of `module.exports`. */
function defaultExportOf({ default: exported }: { default?: unknown }): unknown {
  const inner = isObject(exported) ? exported.default : undefined;
  return looksLikeAgent(exported) ? exported : (inner ?? exported);
}

/** Warns if the file has no agent only because it exports one under a name. */
function definitionsIn(exported: unknown): AgentDefinition[] {
  const definitions = [exported].flat().filter(looksLikeAgent);
  if (definitions.length === 0 && isObject(exported)) {
    const [key] = Object.entries(exported).find(([, each]) => looksLikeAgent(each) && 'name' in each) ?? [];
    if (key)
      send({
        type: 'print',
        level: 'warn',
        text: `Only a default export is loaded as an agent, not the export "${key}".`,
      });
  }
  return definitions as unknown as AgentDefinition[];
}

/** What a runner does not always need is imported on demand, because it starts once for every attempt. */
export async function loadAgentModule({ bundle, tracing, url, key }: LoadRequest): Promise<AgentModule> {
  const withinTrace: WithinTrace = tracing ? await startTracing() : (_traceparent, action) => action();
  const exported = defaultExportOf((await import(pathToFileURL(bundle).href)) as { default?: unknown });
  const clientWith = async (key?: string) => (await import('#client')).createClient({ url, key });
  return {
    definitions: definitionsIn(exported),
    withinTrace,
    client: (token) => clientWith(key ?? token),
    attemptClient: clientWith,
  };
}

export function definitionOf({ definitions }: AgentModule, name: string): AgentDefinition {
  const definition = definitions.find((each) => each.name === name);
  if (!definition) throw new Error(`The file no longer defines "${name}" when it is loaded again.`);
  return definition;
}
