import { readdirSync, readFileSync } from 'node:fs';

const UNITS = { '': 1, k: 1e3, M: 1e6, G: 1e9, Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30 };

/** A Kubernetes quantity of memory, such as `256Mi`. */
export function bytesIn(quantity) {
  const [, number, unit] = /^([\d.]+)(\w*)$/.exec(quantity);
  return Number(number) * UNITS[unit];
}

/** The memory of a process and its descendants that a control group could not reclaim. */
export function memoryOf(pid) {
  try {
    const [, kilobytes] = /RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'));
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + memoryOf(child), kilobytes * 1024);
  } catch {
    // It ended meanwhile.
    return 0;
  }
}
