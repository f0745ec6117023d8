// The files that programs need in order to run.
import { accessSync, constants, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';

/** Not the whole of /etc, where services keep their keys. */
const SETTINGS =
  `alternatives fonts gai.conf group host.conf hosts ld.so.cache localtime mime.types nsswitch.conf
  os-release passwd protocols resolv.conf services ssl/cert.pem ssl/certs ssl/openssl.cnf ca-certificates
  crypto-policies pki/ca-trust pki/tls/cert.pem pki/tls/certs`.split(/\s+/);

export const SYSTEM_FILES = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'],
  ...SETTINGS.map((name) => `/etc/${name}`),
];

/** Not the whole of the folder above `bin`, which may be a home folder. */
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'pyvenv.cfg', 'ssl/cacert.pem', 'ssl/cert.pem'];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** As a shell would find it. */
export function findProgram(name: string, searchPath = '/usr/bin:/bin', cwd = '/'): string | undefined {
  const folders = name.includes('/') ? ['.'] : searchPath.split(delimiter);
  return folders.map((folder) => resolve(cwd, folder, name)).find(isProgram);
}

function withLibraries(folder: string): string[] {
  const beside = basename(folder) === 'bin' ? BESIDE_BIN : [];
  return [folder, ...beside.map((name) => join(folder, '..', name))];
}

export function filesOnPath(searchPath = ''): string[] {
  return searchPath
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .flatMap((folder) => withLibraries(resolve(folder)));
}

/** A virtual environment's `python` is a link to another installation, and needs both. */
export function filesOfProgram(path: string): string[] {
  const folder = dirname(path);
  const own = basename(folder) === 'bin' ? withLibraries(folder) : [path];
  if (!lstatSync(path).isSymbolicLink()) return own;
  return [...own, ...filesOfProgram(resolve(realpathSync(folder), readlinkSync(path)))];
}

/** Where Node looks for the packages of a script in `folder`, apart from the folder itself. */
export function packagesAbove(folder: string): string[] {
  const above = dirname(folder);
  if (above === folder) return [];
  return [join(above, 'node_modules'), join(above, 'package.json'), ...packagesAbove(above)];
}
