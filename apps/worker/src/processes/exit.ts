import type { ChildProcess } from 'node:child_process';
import { constants } from 'node:os';

/** How a process ended. */
export type ProcessExit =
  { code: number | null; signal: NodeJS.Signals | null } | { unstartable: NodeJS.ErrnoException };

const LAST_OUTPUT_MS = 500;

/** Resolves once the process has ended and what it wrote has been read. */
export function waitForExit(child: ChildProcess): Promise<ProcessExit> {
  return new Promise((resolve) => {
    child.on('error', (unstartable) => {
      if (child.pid === undefined) resolve({ unstartable });
    });
    child.once('exit', (code, signal) => {
      // Its pipes stay open for as long as something that it started holds them.
      const timer = setTimeout(() => setImmediate(resolve, { code, signal }), LAST_OUTPUT_MS);
      child.once('close', () => {
        clearTimeout(timer);
        resolve({ code, signal });
      });
    });
  });
}

export function describeExit(end: ProcessExit): string {
  if ('unstartable' in end) return `could not be started (${end.unstartable.message})`;
  if (end.signal) return `was killed by ${end.signal}`;
  // Like a shell, bubblewrap exits with 128 + N when signal N kills its program.
  const [signal] = Object.entries(constants.signals).find(([, number]) => 128 + number === end.code) ?? [];
  return `exited with code ${end.code ?? 0}${signal ? `, which stands for ${signal}` : ''}`;
}
