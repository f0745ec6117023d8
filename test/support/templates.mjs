// Folders that are slow to make. Each is made once in a test run, by whoever needs it first.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { until } from './process.mjs';

/** Only one process can make a folder, so it serves as a lock between Jest's workers. */
function tryLock(path) {
  try {
    mkdirSync(path);
    return true;
  } catch (error) {
    if (error.code === 'EEXIST') return false;
    throw error;
  }
}

/** Gives the path of a folder that `fill(folder)` has filled. It is shared, so leave it as it is. */
export async function template(name, fill) {
  const path = join(process.env.TEST_TEMPLATES, encodeURIComponent(name));
  const lock = `${path}.lock`;
  await until(() => existsSync(path) || tryLock(lock));
  if (existsSync(path)) return path;
  try {
    const draft = join(lock, 'draft');
    mkdirSync(draft);
    await fill(draft);
    renameSync(draft, path);
    return path;
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}

/** Gives the empty `folder` what `fill(folder)` would. Outside Jest there are no templates, and it calls just that. */
export async function fillFromTemplate(name, folder, fill) {
  if (!process.env.TEST_TEMPLATES) return fill(folder);
  // Node's own `cp` does not keep owners, which Postgres checks.
  await promisify(execFile)('cp', ['-Rp', `${await template(name, fill)}/.`, folder]);
}
