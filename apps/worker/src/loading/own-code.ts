// Agents whose code is God Mode's own: those with `instructions`, and the built-in ones.
import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { manifestSchema } from '#protocol';
import { openChild } from '../running/host.js';
import type { Site } from '../site.js';
import type { AgentFile } from './agent-file.js';
import type { Bundle } from './bundle.js';
import { deployBundle } from './code-file.js';
import { shownPath } from './problem.js';

const moduleUrl = (name: string) => import.meta.resolve(`../../../../libs/agents/src/${name}.js`);

async function load(site: Site, { source, name }: Pick<Bundle, 'source' | 'name'>, code: string) {
  const bundle = { source, name, path: join(site.workspace.folder, `${randomUUID()}.mjs`), packageRoots: [] };
  await writeFile(bundle.path, code);
  const { child, descriptions } = await openChild(site, bundle);
  const deploy: AgentFile['deploy'] = (manifests) => deployBundle(site, bundle, manifests, child);
  return { descriptions, deploy };
}

/** The agents of one YAML file share a host, as those of a code file do. */
export async function loadInstructed(
  site: Site,
  source: string,
  definitions: object[],
): Promise<AgentFile['deploy']> {
  // As text to be parsed, since in an object literal "__proto__" would not be a key.
  const data = JSON.stringify(JSON.stringify(definitions));
  const code = `import { instructedAgent } from ${JSON.stringify(moduleUrl('instructed'))};
    export default JSON.parse(${data}).map(instructedAgent);`;
  return (await load(site, { source, name: shownPath(source) }, code)).deploy;
}

export async function readBuiltins(site: Site): Promise<AgentFile> {
  const url = moduleUrl('builtins');
  const place = { source: fileURLToPath(url), name: 'built-in agents' };
  const { descriptions, deploy } = await load(site, place, `export { default } from ${JSON.stringify(url)};`);
  const declarations = descriptions.map(({ fields }) => ({
    manifest: manifestSchema.parse(fields),
    line: 1,
  }));
  return { declarations, problems: [], inputs: [], deploy };
}
