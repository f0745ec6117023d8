import { once } from 'node:events';
import { basename } from 'node:path';
import { watch } from 'chokidar';
import { log } from '#telemetry';
import { messageOf } from '#util/text';

/** An editor saves in several writes, and a checkout changes several files. */
const QUIET_MS = 100;
const SOURCE_FILE = /\.([cm]?[jt]s|json|ya?ml)$/;

/** Calls `onChange` with the source files that changed, never twice at once. Returns the function that stops it. */
export async function watchFolder(
  folder: string,
  onChange: (files: string[]) => Promise<void>,
): Promise<() => Promise<void>> {
  const changed = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  let handled = Promise.resolve();

  const warn = (error: unknown) =>
    log.warn(`Changes in ${folder} could not be followed: ${messageOf(error)}`);
  const flush = () => {
    const files = [...changed];
    changed.clear();
    handled = handled.then(() => onChange(files)).catch(warn);
  };

  const watcher = watch(folder, {
    ignoreInitial: true,
    ignored: (path) => path !== folder && /^(\.|node_modules$)/.test(basename(path)),
  });
  watcher.on('error', warn);
  watcher.on('all', (_event, path) => {
    if (!SOURCE_FILE.test(path)) return;
    changed.add(path);
    clearTimeout(timer);
    timer = setTimeout(flush, QUIET_MS);
  });
  await once(watcher, 'ready');

  return async () => {
    await watcher.close();
    clearTimeout(timer);
    await handled;
  };
}
