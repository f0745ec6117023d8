import { execFile } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { promisify } from 'node:util';
import { processesUsing } from '#util/proc';

/** A negative `pid` is a process group. */
export function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has already gone.
  }
}

/** Kills what was started with this scratch folder and then left its process group, as a daemon does. */
export function killOrphans(folder: string): void {
  const killed = new Set<number>();
  // Look again after each round, since one may have forked meanwhile.
  for (;;) {
    const orphans = processesUsing(folder).filter((pid) => !killed.has(pid));
    if (orphans.length === 0) return;
    for (const pid of orphans) {
      signal(pid, 'SIGKILL');
      killed.add(pid);
    }
  }
}

export async function removeFolder(folder: string): Promise<void> {
  const remove = () => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  await remove().catch(async () => {
    // The agent left a folder that it had made read-only.
    await promisify(execFile)('chmod', ['-R', 'u+rwx', folder]);
    await remove();
  });
}
