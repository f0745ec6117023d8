// The file system that a sandbox sees: nothing but what is listed, each thing at the path that it has outside.
import { existsSync, realpathSync, statSync } from 'node:fs';

export interface View {
  readable: string[];
  /** Masked where they lie inside a readable path. Readable paths inside them stay visible. */
  hidden: string[];
  /** Maps each path inside the sandbox to its source. */
  writable: Record<string, string>;
}

interface Mount {
  path: string;
  kind: 'readable' | 'hidden' | 'writable' | 'link';
  source: string;
}

export const isWithin = (path: string, folder: string) =>
  path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);

/** The path with its symlinks resolved, or undefined if it does not exist. */
export const realPathOf = (path: string) => (existsSync(path) ? realpathSync.native(path) : undefined);

/** Everything is mounted at its real path, so that no link gives a second way to what is hidden. */
function mountsFor({ readable, hidden, writable }: View): Mount[] {
  const shown = readable.flatMap((path): Mount[] => {
    const source = realPathOf(path);
    if (!source) return [];
    const mount: Mount = { path: source, kind: 'readable', source };
    return source === path ? [mount] : [mount, { path, kind: 'link', source }];
  });
  const covered = hidden
    .flatMap((path) => realPathOf(path) ?? [])
    .filter((path) => !shown.some((mount) => mount.path === path))
    .map((path): Mount => ({ path, kind: 'hidden', source: path }));
  const own = Object.entries(writable).map(([path, source]): Mount => ({ path, kind: 'writable', source }));
  return [...own, ...shown, ...covered].sort((one, other) => one.path.length - other.path.length);
}

/** `above` is the nearest mount that holds it. */
function isNeeded({ kind, path }: Mount, above: Mount | undefined): boolean {
  if (kind === 'writable') return true;
  // Nothing may take the place of a folder of the sandbox's own, such as /tmp.
  if (above?.path === path) return false;
  const showsAlready = above?.kind === 'readable' || above?.kind === 'link';
  return kind === 'hidden' ? showsAlready : !showsAlready;
}

/** As bubblewrap's options. */
export function mountOptions(view: View): string[] {
  const mounts: Mount[] = [];
  for (const mount of mountsFor(view)) {
    const above = mounts.findLast(({ path }) => isWithin(mount.path, path));
    if (isNeeded(mount, above)) mounts.push(mount);
  }

  // What is written to a tmpfs takes memory that no meter counts, so each ends up read-only.
  const readOnly = ['/dev', '/'];
  const options = mounts.flatMap(({ kind, path, source }) => {
    if (kind === 'link') return ['--symlink', source, path];
    if (kind === 'writable') return ['--bind', source, path];
    if (kind === 'readable') return ['--ro-bind', source, path];
    if (!statSync(path).isDirectory()) return ['--ro-bind', '/dev/null', path];
    readOnly.unshift(path);
    return ['--tmpfs', path];
  });
  // Under a worker that runs as root, a writable /proc would have the kernel's settings in it.
  const remounts = ['/proc', ...readOnly].flatMap((path) => ['--remount-ro', path]);
  return ['--proc', '/proc', '--dev', '/dev', ...options, ...remounts];
}
