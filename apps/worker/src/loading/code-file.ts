import { readFile, rm } from 'node:fs/promises';
import type { Manifest } from '#protocol';
import type { LoadedAgent } from '#sdk/worker/index';
import { log } from '#telemetry';
import { groupBy } from '#util/group-by';
import { type Child, LoadError } from '../running/child.js';
import { Host, openChild } from '../running/host.js';
import { Runners } from '../running/runners.js';
import { filesInPlace } from '../sandbox/named-files.js';
import { providerKeysOf } from '../sandbox/variables.js';
import type { WorkerContext } from '../worker-context.js';
import { type AgentFile, declare, type Deployment, NOTHING_DEPLOYED } from './agent-file.js';
import { type Bundle, compile } from './bundle.js';
import { AgentFileError, locationOf } from './problem.js';

export function deployBundle(
  context: WorkerContext,
  bundle: Bundle,
  manifests: Manifest[],
  reader: Child,
): Deployment {
  const persistent = manifests.filter(({ mode }) => mode === 'persistent');
  const keysOf = (manifest: Manifest) => providerKeysOf(manifest, context.settings).join();
  const hosts = new Map(
    [...groupBy(persistent, keysOf)].map(([keys, group], index) => [
      keys,
      new Host(context, bundle, group, index === 0 ? reader : undefined),
    ]),
  );
  if (hosts.size === 0) reader.kill('The file has no persistent agent.');

  const parts: (Host | Runners)[] = [...hosts.values()];
  const agents = manifests.map((manifest): LoadedAgent => {
    const runners = new Runners(context, bundle, manifest);
    if (manifest.mode === 'dynamic' || manifest.overflow > 0) parts.push(runners);
    const ownHost = manifest.mode === 'persistent' ? hosts.get(keysOf(manifest)) : undefined;
    return {
      manifest,
      code: bundle.hash,
      condition: () => ownHost?.restarts.conditionOf(manifest.name) ?? context.sandbox.conditionOf(manifest),
      run: (assignment, control) =>
        (ownHost && assignment.task.mode === 'persistent' ? ownHost : runners).run(assignment, control),
    };
  });
  return {
    agents,
    start: () => parts.forEach((part) => part.start()),
    async stop() {
      await Promise.all(parts.map((part) => part.stop()));
      if (bundle.path !== bundle.source) await rm(bundle.path, { force: true });
    },
  };
}

/** `reader` is the process that has read the file's definitions. */
export function deployable(
  context: WorkerContext,
  file: AgentFile,
  bundle: Bundle,
  reader: Child,
): AgentFile {
  // A spare runner has read these already.
  const named = file.declarations.flatMap(({ manifest }) => filesInPlace(bundle, manifest, context.settings));
  return {
    ...file,
    inputs: [...file.inputs, ...named],
    deploy: (manifests) => deployBundle(context, bundle, manifests, reader),
  };
}

/** A definition has no source position at run time, so its lines are found by searching the text. */
function lineFinder(lines: string[], name: unknown, skip: number): (field: string) => number {
  const namedOn = lines.flatMap((line, index) =>
    /\bname\b\W+([\w.-]+)/.exec(line)?.[1] === name ? [index] : [],
  );
  const start =
    namedOn[skip] ??
    namedOn[0] ??
    Math.max(
      0,
      lines.findIndex((line) => line.includes('export default')),
    );
  return (field) => {
    const found = lines.findIndex(
      (line, index) => index >= start && new RegExp(`\\b${field}\\b\\s*[:(]`).test(line),
    );
    return (field === 'name' || found === -1 ? start : found) + 1;
  };
}

export function toFileError(
  source: string,
  { message, trace = '', place }: LoadError,
  inputs: string[],
): AgentFileError {
  const line = Number(/^:(\d+)/.exec(trace.split(source)[1] ?? '')?.[1] ?? 1);
  return new AgentFileError(
    [{ file: source, line, ...place, message: `The file failed while loading: ${message}` }],
    inputs,
  );
}

const describeUnresolved = (tool: string) =>
  `The agent of the tool ${tool} cannot be worked out from the code, so a goal or an MCP call may start it unasked. Give that agent \`approve: true\`.`;

/** Reads a TypeScript or JavaScript file's definitions, by loading it in a process of its own. */
export async function readCodeFile(context: WorkerContext, source: string): Promise<AgentFile> {
  const { bundle, inputs, guards } = await compile(source, context.workspace.folder);
  const file: AgentFile = { declarations: [], problems: [], inputs, deploy: () => NOTHING_DEPLOYED };
  const lines = (await readFile(source, 'utf8')).split('\n');
  if (!bundle) {
    const line = lines.findIndex((text) => /^export const \w+ = defineAgent\b/.test(text)) + 1;
    if (line > 0)
      log.warn(`${locationOf({ file: source, line })}: Only a default export is loaded as an agent.`);
    return file;
  }

  for (const tool of guards?.unresolved ?? []) log.warn(`${bundle.name}: ${describeUnresolved(tool)}`);
  const { child, descriptions } = await openChild(context, bundle).catch((error: unknown) => {
    throw error instanceof LoadError ? toFileError(source, error, inputs) : error;
  });
  for (const [index, description] of descriptions.entries()) {
    const { name } = description.fields;
    const duplicatesBefore = descriptions.slice(0, index).filter(({ fields }) => fields.name === name).length;
    if (guards?.agents.length) description.fields.guards = guards.agents;
    declare(file, source, description, lineFinder(lines, name, duplicatesBefore));
  }
  return deployable(context, file, bundle, child);
}
