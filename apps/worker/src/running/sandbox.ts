// What a dynamic attempt may see and use.
import { cp } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { glob } from 'tinyglobby';
import type { Manifest } from '#protocol';
import { type Bundle, packageRootOf } from '../loading/bundle.js';
import type { Site } from '../site.js';

const DEFAULT_MEMORY_BYTES = 512 * 1024 * 1024;

const pathOf = (specifier: string) => fileURLToPath(import.meta.resolve(specifier));

/** The runner's own code, and the packages that it imports. */
const OWN_FILES = [
  pathOf('../../../..'),
  pathOf('../../../../../package.json'),
  packageRootOf(pathOf('@opentelemetry/api')) ?? [],
].flat();

export function memoryCapOf({ sandbox }: Manifest): number {
  return sandbox.memory ?? DEFAULT_MEMORY_BYTES;
}

/** The variables that the agent names, and no others of the worker's. */
export function sandboxEnv({ sandbox }: Manifest, site: Site, scratch: string): NodeJS.ProcessEnv {
  const named = (sandbox.env ?? []).map((name) => [name, site.settings.agentEnv[name]] as const);
  return { ...Object.fromEntries(named), TMPDIR: scratch, GODMODE_URL: site.url };
}

/** Node's permission model: no processes, threads or addons, and no files but its code and its scratch folder. */
export function permissionFlags(bundle: Bundle, scratch: string): string[] {
  const knows = (flag: string) => process.allowedNodeEnvironmentFlags.has(flag);
  const paths = [
    ...new Set([...OWN_FILES, ...bundle.packageRoots, bundle.path, scratch].map(withoutEndSlash)),
  ];
  // Node aborts on some sets of paths in which one lies inside another.
  const readable = paths.filter((path) => !paths.some((other) => path.startsWith(`${other}/`)));
  return [
    knows('--permission') ? '--permission' : '--experimental-permission',
    '--disable-warning=ExperimentalWarning',
    ...readable.map((path) => `--allow-fs-read=${path}`),
    `--allow-fs-write=${scratch}`,
    ...(knows('--allow-net') ? ['--allow-net'] : []),
  ];
}

const withoutEndSlash = (path: string) => path.replace(/\/$/, '');

export const leavesFolder = (pattern: string) => isAbsolute(pattern) || pattern.split('/').includes('..');

/** Copies what `sandbox.files` names, as it is now, from beside the agent's file. Links are not followed. */
export async function copyFiles({ sandbox }: Manifest, agentFile: string, scratch: string): Promise<void> {
  if (!sandbox.files?.length) return;
  const cwd = dirname(agentFile);
  for (const file of await glob(sandbox.files, { cwd, followSymbolicLinks: false })) {
    await cp(join(cwd, file), join(scratch, file));
  }
}
