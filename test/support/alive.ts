import { readFileSync } from 'node:fs';

/** A process that has died counts as gone even if nobody has collected it yet. */
export function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
