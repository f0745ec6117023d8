// What a dynamic attempt may see and use.
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Manifest } from '#protocol';
import type { Settings } from '#settings';
import { type Bundle, packageRootOf } from '../loading/bundle.js';
import { realPathOf } from './mounts.js';
import { filesOfProgram, packagesAbove } from './programs.js';

const DEFAULT_MEMORY_BYTES = 512 * 1024 * 1024;

const pathOf = (specifier: string) => fileURLToPath(import.meta.resolve(specifier));

const OWN_CODE = resolve(pathOf('../../../..'));
export const OWN_PACKAGE_FILE = pathOf('../../../../../package.json');
const OWN_PACKAGES = packageRootOf(pathOf('@opentelemetry/api'));

export function memoryCapOf({ sandbox }: Manifest): number {
  return sandbox.memory ?? DEFAULT_MEMORY_BYTES;
}

/** The worker's own files, which may lie within a folder that a sandbox is shown. */
export function privatePaths({ dataDir, configFile = 'godmode.yaml', tls }: Settings): string[] {
  return [dataDir, configFile, '.env'].concat(tls?.key ?? []).map((path) => resolve(path));
}

/** The runner's own code, the agent's, and the packages that they import. */
export function filesOfRunner(bundle: Bundle): string[] {
  if (bundle.python)
    return [...filesOfProgram(bundle.python.executable), ...bundle.packageRoots, bundle.path];
  // Node may come to those packages by a link, which is then needed as well.
  const ownPackages = packagesAbove(OWN_CODE).filter(
    (path) => OWN_PACKAGES && realPathOf(path) === OWN_PACKAGES,
  );
  return [
    OWN_CODE,
    OWN_PACKAGE_FILE,
    OWN_PACKAGES ?? [],
    ownPackages,
    bundle.packageRoots,
    bundle.path,
  ].flat();
}

/** Node's permission model: no processes, threads or addons, and no files but `files` and its scratch folder. */
export function permissionFlags(files: string[], scratch: string): string[] {
  const knows = (flag: string) => process.allowedNodeEnvironmentFlags.has(flag);
  const paths = [...new Set([...files, scratch])];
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
