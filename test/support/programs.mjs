import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

function onPath(names, extraFolders = []) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...extraFolders];
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

function postgresFolder() {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).sort((a, b) => b - a) : [];
  const initdb = onPath(
    ['initdb'],
    versions.map((version) => join(DEBIAN_POSTGRES, version, 'bin')),
  );
  return initdb && dirname(realpathSync(initdb));
}

/** The folder of a Postgres that has the extension: the one that PGVECTOR_BIN names, or else the usual one. */
function pgvectorFolder() {
  const hasExtension = (bin) =>
    [join(bin, '../share'), dirname(bin).replace(DEBIAN_POSTGRES, '/usr/share/postgresql')].some((share) =>
      existsSync(join(share, 'extension/vector.control')),
    );
  return [process.env.PGVECTOR_BIN, postgresFolder()].find((bin) => bin && hasExtension(bin));
}

/** A container, or the kernel's settings, may forbid that. */
export function canMakeNamespaces() {
  const trial = [
    '--unshare-all',
    '--ro-bind',
    '/',
    '/',
    '--proc',
    '/proc',
    'cat',
    '/proc/thread-self/children',
  ];
  return programs.bubblewrap !== undefined && spawnSync(programs.bubblewrap, trial).status === 0;
}

/** Where each program is on this machine, or undefined. For Postgres it is the folder of its binaries. */
export const programs = {
  postgres: postgresFolder(),
  pgvector: pgvectorFolder(),
  redis: onPath(['redis-server', 'valkey-server']),
  // The headless shell does not draw a browser's window around each page.
  chromium: onPath(['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']),
  python: onPath(['python3']),
  // The interpreter of an environment that has sdks/python/requirements-dev.txt installed.
  TEST_PYTHON: process.env.TEST_PYTHON,
  bubblewrap: onPath(['bwrap']),
  openssl: onPath(['openssl']),
  git: onPath(['git']),
  curl: onPath(['curl']),
  jq: onPath(['jq']),
  tmux: onPath(['tmux']),
  etcd: onPath(['etcd']),
  'kube-apiserver': onPath(['kube-apiserver']),
  'kube-controller-manager': onPath(['kube-controller-manager']),
  helm: onPath(['helm']),
  promtool: onPath(['promtool']),
  'docker-compose': onPath(['docker-compose']),
  codex: onPath(['codex']),
  ollama: onPath(['ollama']),
  'llama-server': onPath(['llama-server']),
  // Linux's view of processes, by which the worker measures memory and finds strays.
  procfs: existsSync('/proc/self/status') ? '/proc' : undefined,
};
