import { readFile, rm } from 'node:fs/promises';
import type { Manifest } from '#protocol';
import type { LoadedAgent } from '#sdk/worker/index';
import { log } from '#telemetry';
import { type Child, LoadError } from '../running/child.js';
import { Host, openChild } from '../running/host.js';
import { Runners } from '../running/runners.js';
import type { Site } from '../site.js';
import { type AgentFile, declare, type Deployment, NOTHING_DEPLOYED } from './agent-file.js';
import { type Bundle, compile } from './bundle.js';
import { BadFile, placeOf } from './problem.js';

export function deployBundle(site: Site, bundle: Bundle, manifests: Manifest[], reader: Child): Deployment {
  const persistent = manifests.filter(({ mode }) => mode === 'persistent');
  const host = persistent.length > 0 ? new Host(site, bundle, persistent, reader) : undefined;
  if (!host) reader.kill('The file has no persistent agent.');

  const parts: (Host | Runners)[] = host ? [host] : [];
  const agents = manifests.map((manifest): LoadedAgent => {
    const runners = new Runners(site, bundle, manifest);
    if (manifest.mode === 'dynamic' || manifest.overflow > 0) parts.push(runners);
    const home = manifest.mode === 'persistent' ? host : undefined;
    return {
      manifest,
      condition: () => home?.restarts.conditionOf(manifest.name) ?? site.sandbox.conditionOf(manifest),
      run: (assignment, control) =>
        (home && assignment.task.mode === 'persistent' ? home : runners).run(assignment, control),
    };
  });
  return {
    agents,
    start: () => parts.forEach((part) => part.start()),
    async stop() {
      await Promise.all(parts.map((part) => part.stop()));
      await rm(bundle.path, { force: true });
    },
  };
}

/** A definition is a value and has no place of its own, so its lines are found in the text. */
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

function badFile(source: string, { message, trace = '' }: LoadError): BadFile {
  const line = Number(/^:(\d+)/.exec(trace.split(source)[1] ?? '')?.[1] ?? 1);
  return new BadFile([{ file: source, line, message: `The file failed while loading: ${message}` }]);
}

/** Reads a TypeScript or JavaScript file's definitions, by loading it in a process of its own. */
export async function readCodeFile(site: Site, source: string): Promise<AgentFile> {
  const { bundle, inputs } = await compile(source, site.workspace.folder);
  const file: AgentFile = { declarations: [], problems: [], inputs, deploy: () => NOTHING_DEPLOYED };
  const lines = (await readFile(source, 'utf8')).split('\n');
  if (!bundle) {
    const line = lines.findIndex((text) => /^export const \w+ = defineAgent\b/.test(text)) + 1;
    if (line > 0)
      log.warn(`${placeOf({ file: source, line })}: Only a default export is loaded as an agent.`);
    return file;
  }

  const { child, descriptions } = await openChild(site, bundle).catch((error: unknown) => {
    throw error instanceof LoadError ? badFile(source, error) : error;
  });
  for (const [index, description] of descriptions.entries()) {
    const { name } = description.fields;
    const namesakesBefore = descriptions.slice(0, index).filter(({ fields }) => fields.name === name).length;
    declare(file, source, description, lineFinder(lines, name, namesakesBefore));
  }
  return { ...file, deploy: (manifests) => deployBundle(site, bundle, manifests, child) };
}
