// Agents whose code is God Mode's own: those with `instructions` or `persona`, and the built-in ones.
import { hash, randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Instructions, type Manifest, manifestSchema, type PersonaFile } from '#protocol';
import { openChild } from '../running/host.js';
import type { WorkerContext } from '../worker-context.js';
import type { AgentFile } from './agent-file.js';
import type { Bundle } from './bundle.js';
import { deployBundle } from './code-file.js';

/** A YAML agent that runs in a host. */
export type Hosted = { manifest: Manifest; folder: string } & (
  { instructions: Instructions } | { file: PersonaFile }
);

const moduleUrl = (name: string) => import.meta.resolve(`../../../../libs/agents/src/${name}.js`);

async function load(context: WorkerContext, { source, name }: Pick<Bundle, 'source' | 'name'>, code: string) {
  const bundle = {
    source,
    name,
    path: join(context.workspace.folder, `${randomUUID()}.mjs`),
    hash: hash('sha256', code),
    packageRoots: [],
    files: [],
  };
  await writeFile(bundle.path, code);
  const { child, descriptions } = await openChild(context, bundle);
  const deploy: AgentFile['deploy'] = (manifests) => deployBundle(context, bundle, manifests, child);
  return { descriptions, deploy };
}

/** The agents of one YAML file share a host, as those of a code file do. */
export async function loadHosted(
  context: WorkerContext,
  origin: Pick<Bundle, 'source' | 'name'>,
  definitions: Hosted[],
): Promise<AgentFile['deploy']> {
  // As text to be parsed, since in an object literal "__proto__" would not be a key.
  const data = JSON.stringify(JSON.stringify(definitions));
  const code = `import { yamlAgent } from ${JSON.stringify(moduleUrl('yaml-agent'))};
    export default JSON.parse(${data}).map(yamlAgent);`;
  return (await load(context, origin, code)).deploy;
}

export async function readBuiltins(context: WorkerContext): Promise<AgentFile> {
  const url = moduleUrl('builtins');
  const origin = { source: fileURLToPath(url), name: 'built-in agents' };
  const { descriptions, deploy } = await load(
    context,
    origin,
    `export { default } from ${JSON.stringify(url)};`,
  );
  const declarations = descriptions.map(({ fields }) => ({
    manifest: manifestSchema.parse(fields),
    line: 1,
  }));
  return { declarations, problems: [], inputs: [], deploy };
}
