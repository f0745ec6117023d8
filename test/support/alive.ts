import { readdirSync, readFileSync } from 'node:fs';

/** A process that has died counts as gone even if nobody has collected it yet. */
export function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** The living processes of the attempt that has this scratch folder. The ids that they know are their sandbox's. */
export function processesIn(scratch) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0').includes(`TMPDIR=${scratch}`);
    } catch {
      return false;
    }
  });
}
