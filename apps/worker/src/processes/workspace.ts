import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { removeFolder, signal } from './kill.js';

const CLEANER = fileURLToPath(new URL('cleaner.js', import.meta.url));

export type Argv = [string, ...string[]];
export type Stdio = ('pipe' | 'ignore' | 'ipc')[];

/** A worker's processes and temporary files. None of them outlives the worker. */
export class Workspace {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'godmode-worker-')));
  private readonly cleaner = spawn(process.execPath, [CLEANER, this.folder], {
    stdio: ['pipe', 'ignore', 'inherit'],
    detached: true,
    env: {},
  });

  constructor() {
    this.cleaner.stdin.on('error', () => undefined);
  }

  /** Starts a program as the leader of a new process group, which is killed when the leader ends. */
  spawn([program, ...args]: Argv, options: SpawnOptions): ChildProcess {
    const child = spawn(program, args, { ...options, detached: true });
    const { pid } = child;
    if (pid === undefined) return child;
    this.cleaner.stdin.write(`+${pid}\n`);
    child.once('exit', () => {
      signal(-pid, 'SIGKILL');
      this.cleaner.stdin.write(`-${pid}\n`);
    });
    return child;
  }

  makeScratch(): string {
    return mkdtempSync(join(this.folder, 'scratch-'));
  }

  async removeScratch(scratch: string): Promise<void> {
    await removeFolder(scratch).catch((error: unknown) =>
      log.warn(`Cannot remove ${scratch}: ${messageOf(error)}`),
    );
  }

  async close(): Promise<void> {
    if (!isRunning(this.cleaner)) return removeFolder(this.folder);
    this.cleaner.stdin.end();
    await once(this.cleaner, 'exit');
  }
}

export function isRunning(child: ChildProcess): boolean {
  return child.pid !== undefined && child.exitCode === null && child.signalCode === null;
}

/** Signals a child's whole group. Once it has ended its id may be another process's, so nothing is sent. */
export function signalGroup(child: ChildProcess, name: NodeJS.Signals): void {
  if (child.pid !== undefined && isRunning(child)) signal(-child.pid, name);
}
