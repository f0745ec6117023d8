// Installs and builds whatever is missing or out of date, so that a fresh clone needs no other step.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');

export const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

export function npm(args, cwd = root) {
  const { status } = spawnSync('npm', args, { cwd, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

export function install(folder = '.') {
  if (
    changedAt(join(folder, 'node_modules/.package-lock.json')) >= changedAt(join(folder, 'package-lock.json'))
  )
    return;
  console.error('Installing dependencies…');
  npm(
    ['ci', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'],
    join(root, folder),
  );
}

function sourceChangedAt() {
  const files = ['apps', 'libs'].flatMap((part) =>
    readdirSync(join(root, part), { recursive: true }).map((file) => join(part, file)),
  );
  return Math.max(...['tsconfig.json', ...files].filter((file) => !file.endsWith('.spec.ts')).map(changedAt));
}

export function buildIfStale() {
  // The console is built last, so its page is there only if the whole build passed.
  if (changedAt('dist/console/index.html') >= sourceChangedAt()) return;
  console.error('Building…');
  npm(['run', '--silent', 'build']);
}

export function prepareCheckout() {
  install();
  buildIfStale();
}
