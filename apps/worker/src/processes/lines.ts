import type { Readable } from 'node:stream';
import { LIMITS } from '#protocol';

/** Calls back for each line that is not blank. Unlike `readline`, it never holds an endless line in memory. */
export function forEachLine(stream: Readable | null, onLine: (line: string) => void): void {
  let unfinished = '';
  const pass = (line: string) => {
    if (line.trim()) onLine(line.trimEnd());
  };
  stream?.setEncoding('utf8');
  stream?.on('data', (chunk: string) => {
    const lines = (unfinished + chunk).split('\n');
    unfinished = (lines.pop() ?? '').slice(0, LIMITS.messageChars + 1);
    lines.forEach(pass);
  });
  stream?.on('end', () => pass(unfinished));
}
