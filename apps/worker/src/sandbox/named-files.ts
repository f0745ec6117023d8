// The files beside an agent's that its sandbox is given.
import { cp, realpath } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { glob, globSync } from 'tinyglobby';
import type { Manifest } from '#protocol';
import type { Settings } from '#settings';
import type { Bundle } from '../loading/bundle.js';
import { isWithin, realPathOf } from './mounts.js';
import { privatePaths } from './permissions.js';

/** Each takes a mount and a few words of the runner's command line. */
const MAX_IN_PLACE = 200;

export const leavesFolder = (pattern: string) => isAbsolute(pattern) || pattern.split('/').includes('..');

function privacyCheck(settings: Settings): (path: string) => boolean {
  const withheld = privatePaths(settings).flatMap((path) => realPathOf(path) ?? []);
  return (path) => withheld.some((each) => isWithin(path, each));
}

/** Copies what `sandbox.files` names, as it is now, from beside the agent's file. Links are not followed. */
export async function copyFiles(
  { sandbox }: Manifest,
  from: string,
  to: string,
  settings: Settings,
): Promise<void> {
  if (!sandbox.files?.length) return;
  const cwd = await realpath(from);
  const isPrivate = privacyCheck(settings);
  for (const file of await glob(sandbox.files, { cwd, followSymbolicLinks: false })) {
    const path = join(cwd, file);
    // A search starts at the fixed part of its pattern, even if the way there is through a link.
    const isOwn = isWithin(path, cwd) && (await realpath(path)) === path;
    if (isOwn && !isPrivate(path)) await cp(path, join(to, file));
  }
}

const depthOf = (path: string) => path.split('/').length;

function nearestNamed({ sandbox }: Manifest, folder: string): string[] {
  const cwd = sandbox.files?.length ? realPathOf(folder) : undefined;
  if (!sandbox.files || !cwd) return [];
  return globSync(sandbox.files, { cwd, followSymbolicLinks: false })
    .map((file) => join(cwd, file))
    .filter((path) => isWithin(path, cwd))
    .sort((one, other) => depthOf(one) - depthOf(other) || (one < other ? -1 : 1))
    .slice(0, MAX_IN_PLACE);
}

/** What a runner may read where it lies, so that code which finds a file from its own location works in either mode. */
export function filesInPlace(bundle: Bundle, manifest: Manifest, settings: Settings): string[] {
  const paths = [...bundle.files, ...nearestNamed(manifest, dirname(bundle.source))];
  if (paths.length === 0) return [];
  const isPrivate = privacyCheck(settings);
  // To Node's permission model, a star in a name would be a wildcard.
  return paths.filter((path) => realPathOf(path) === path && !isPrivate(path) && !path.includes('*'));
}
