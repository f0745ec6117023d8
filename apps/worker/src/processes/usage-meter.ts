import type { Usage } from '#protocol';
import { cpuMsOf, descendantsOf, memoryOf } from '#util/proc';
import { formatMegabytes } from '#util/text';

export interface UsageMeterOptions {
  capBytes: number;
  everyMs: number;
  /** Whether to count the processes that it starts. */
  descendants: boolean;
  onExceeded: () => void;
}

export function describeOverrun(capBytes: number): string {
  return `The agent used more than its ${formatMegabytes(capBytes)} of memory. Raise sandbox.memory, or use less.`;
}

/** Watches a process's resident memory, which unlike a heap limit includes buffers and other languages. */
export class UsageMeter {
  readonly usage: Usage = { cpuMs: 0, memoryBytes: 0 };
  private readonly timer: NodeJS.Timeout;
  private stopped = false;

  constructor(
    private readonly pid: number,
    private readonly options: UsageMeterOptions,
  ) {
    this.timer = setInterval(() => this.sample(), options.everyMs).unref();
  }

  get isExceeded(): boolean {
    return this.usage.memoryBytes > this.options.capBytes;
  }

  sample(): void {
    if (this.stopped) return;
    const pids = [this.pid, ...(this.options.descendants ? descendantsOf(this.pid) : [])];
    const memories = pids.map(memoryOf);
    const together = memories.reduce((sum, { now }) => sum + now, 0);
    const cpuMs = pids.reduce((sum, pid) => sum + cpuMsOf(pid), 0);
    // Each process's own peak catches a spike between two samples.
    this.usage.memoryBytes = Math.max(this.usage.memoryBytes, together, ...memories.map(({ peak }) => peak));
    this.usage.cpuMs = Math.max(this.usage.cpuMs, cpuMs);
    if (this.isExceeded) this.options.onExceeded();
  }

  stop(): void {
    this.stopped = true;
    clearInterval(this.timer);
  }
}
