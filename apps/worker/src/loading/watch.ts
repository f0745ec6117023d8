import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, relative, sep } from 'node:path';
import { type ChokidarOptions, type FSWatcher, watch } from 'chokidar';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { isWithin } from '../sandbox/mounts.js';

/** An editor saves in several writes, and a checkout changes several files. */
const QUIET_MS = 100;
const SOURCE_FILE = /\.([cm]?[jt]s|json|py|ya?ml)$/i;
/** Hidden names, which include "..", packages and caches. */
const SKIPPED = /^(\.|(node_modules|site-packages|__pycache__)$)/;

/** The nearest one that exists. */
function folderAbove(path: string): string {
  const folder = dirname(path);
  return existsSync(folder) ? folder : folderAbove(folder);
}

/** Calls `onChange` with the files that changed in a folder, or among its agents' inputs elsewhere. Never twice at once. */
export class FolderWatcher {
  private readonly watchers: FSWatcher[] = [];
  private readonly otherFolders = new Set<string>();
  private inputs: string[] = [];
  private readonly changed = new Set<string>();
  private timer?: NodeJS.Timeout;
  private handled = Promise.resolve();
  private isStopped = false;

  constructor(
    private readonly folder: string,
    private readonly onChange: (files: string[]) => Promise<void>,
  ) {}

  start(): Promise<void> {
    return this.watch([this.folder], {
      ignored: (path) => path !== this.folder && SKIPPED.test(basename(path)),
    });
  }

  /** Also follows these files, wherever they lie. They were read after `readAt`, and may have changed since. */
  async follow(inputs: string[], readAt: number): Promise<void> {
    this.inputs = [...new Set(inputs)];
    const unwatched = this.inputs.filter(
      (path) => !this.isInFolder(path) && !this.otherFolders.has(folderAbove(path)),
    );
    if (unwatched.length === 0 || this.isStopped) return;
    // Their folders and not the files, since one may be missing yet, or be saved by a rename.
    const folders = new Set(unwatched.map(folderAbove));
    for (const folder of folders) this.otherFolders.add(folder);
    // An error has been logged, and must not keep the agents from starting.
    await this.watch([...folders], { depth: 0, ignorePermissionErrors: true }).catch(() => undefined);
    for (const path of unwatched) {
      const stats = statSync(existsSync(path) ? path : folderAbove(path), { throwIfNoEntry: false });
      if (stats && stats.mtimeMs >= readAt) this.note(path);
    }
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.timer);
    await this.handled;
    await Promise.all(this.watchers.map((watcher) => watcher.close()));
  }

  private isInFolder(path: string): boolean {
    const names = relative(this.folder, path).split(sep);
    return !names.some((name) => SKIPPED.test(name));
  }

  private async watch(paths: string[], options: ChokidarOptions): Promise<void> {
    const watcher = watch(paths, { ignoreInitial: true, ...options });
    this.watchers.push(watcher);
    watcher.on('error', (error) => this.warn(error));
    watcher.on('unlinkDir', (path) => this.otherFolders.delete(path));
    watcher.on('all', (_event, path) => this.note(path));
    await once(watcher, 'ready');
  }

  private note(path: string): void {
    const leadsToInput = () => this.inputs.some((input) => isWithin(input, path));
    if (this.isStopped || !(SOURCE_FILE.test(path) || leadsToInput())) return;
    this.changed.add(path);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), QUIET_MS);
  }

  private flush(): void {
    const files = [...this.changed];
    this.changed.clear();
    this.handled = this.handled.then(() => this.onChange(files)).catch((error: unknown) => this.warn(error));
  }

  private warn(error: unknown): void {
    log.warn(`Changes in ${this.folder} could not be followed: ${messageOf(error)}`);
  }
}
