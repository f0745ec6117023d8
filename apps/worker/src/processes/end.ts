import type { ChildProcess } from 'node:child_process';

/** How a process ended. */
export type End =
  { code: number | null; signal: NodeJS.Signals | null } | { unstartable: NodeJS.ErrnoException };

const LAST_OUTPUT_MS = 500;

/** Resolves once the process has ended and what it wrote has been read. */
export function endOf(child: ChildProcess): Promise<End> {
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

export function describeEnd(end: End): string {
  if ('unstartable' in end) return `could not be started (${end.unstartable.message})`;
  return end.signal ? `was killed by ${end.signal}` : `exited with code ${end.code ?? 0}`;
}
