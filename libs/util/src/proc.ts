// Reads process information from /proc. On systems without it, these functions find nothing.
import { readdirSync, readFileSync } from 'node:fs';

/** The kernel counts CPU time in hundredths of a second. */
const TICK_MS = 10;

/** A process may end at any moment, and its files vanish with it. */
function read(path: string): string {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
}

function numbersIn(folder: string): number[] {
  try {
    return readdirSync(folder).map(Number).filter(Boolean);
  } catch {
    return [];
  }
}

/** A zombie still takes signals, and stays for good where nothing reaps orphans, as in many containers. */
export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPERM') return false;
  }
  return !/^State:\s*Z/m.test(read(`/proc/${pid}/status`));
}

export function descendantsOf(pid: number): number[] {
  const children = numbersIn(`/proc/${pid}/task`)
    .flatMap((thread) => read(`/proc/${pid}/task/${thread}/children`).split(' '))
    .map(Number)
    .filter(Boolean);
  return [...children, ...children.flatMap(descendantsOf)];
}

/** The processes that inherited a `TMPDIR` at or under `folder`, which finds those that left their parent. */
export function processesUsing(folder: string): number[] {
  const marker = Buffer.from(`\0TMPDIR=${folder}`).toString('latin1');
  return numbersIn('/proc').filter((pid) => `\0${read(`/proc/${pid}/environ`)}`.includes(marker));
}

export function memoryOf(pid: number): { now: number; peak: number } {
  const status = read(`/proc/${pid}/status`);
  const bytes = (line: RegExp) => Number(line.exec(status)?.[1] ?? 0) * 1024;
  return { now: bytes(/VmRSS:\s*(\d+)/), peak: bytes(/VmHWM:\s*(\d+)/) };
}

/** Includes the CPU time of the children that it has waited for. */
export function cpuMsOf(pid: number): number {
  const stat = read(`/proc/${pid}/stat`);
  // After the name, which may hold spaces, the 12th to 15th fields are utime, stime, cutime and cstime.
  const times = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(11, 15);
  return times.reduce((sum, ticks) => sum + Number(ticks), 0) * TICK_MS;
}
