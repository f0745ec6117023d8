import { setTimeout as sleep } from 'node:timers/promises';
import { setMaxListeners } from 'node:events';
import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { messageOf } from '#protocol';
import { log } from '#telemetry';

/** Background work that is safe to run on every replica at once. */
export interface Duty {
  tick(): Promise<void>;
}

/** Puts duties on timers. A tick never overlaps the one before, and an outage is logged once. */
@Injectable()
export class Duties implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly planned = new Map<Duty, number>();
  private readonly stopping = new AbortController();

  every(intervalMs: number, duty: Duty): void {
    this.planned.set(duty, intervalMs);
  }

  onApplicationBootstrap(): void {
    setMaxListeners(this.planned.size + 1, this.stopping.signal);
    for (const [duty, intervalMs] of this.planned) void this.repeat(duty, intervalMs);
  }

  beforeApplicationShutdown(): void {
    this.stopping.abort();
  }

  private async repeat(duty: Duty, intervalMs: number): Promise<void> {
    const { signal } = this.stopping;
    const name = duty.constructor.name;
    let failing = false;
    while (!signal.aborted) {
      try {
        await duty.tick();
        if (failing) log.info({ duty: name }, 'A background duty works again');
        failing = false;
      } catch (error) {
        if (!failing) this.report(name, error);
        failing = true;
      }
      await sleep(intervalMs, undefined, { signal }).catch(() => undefined);
    }
  }

  private report(duty: string, error: unknown): void {
    if (this.stopping.signal.aborted) return;
    log.warn({ duty }, `A background duty failed and will be tried again: ${messageOf(error)}`);
  }
}
