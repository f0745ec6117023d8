import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { Database } from '../storage/index.js';
import { AlignedTimer } from './aligned-timer.js';
import { WorkProbe } from './work-probe.js';

/** Background work that is safe to run on every replica at once. */
export interface Duty {
  tick(): Promise<void>;
}

interface DutyOptions {
  intervalMs: number;
  hasWork?: () => Promise<boolean>;
}

/** Puts duties on timers. A tick never overlaps the one before, and an outage is logged once. */
@Injectable()
export class DutyScheduler implements OnApplicationBootstrap, BeforeApplicationShutdown {
  /** What the upkeep job runs, in order. */
  readonly upkeep: (() => Promise<void>)[] = [];
  private readonly registered = new Map<Duty, DutyOptions>();
  private readonly timer = new AlignedTimer();
  private readonly probe: WorkProbe;
  private isStopping = false;

  constructor(database: Database) {
    this.probe = new WorkProbe(database);
  }

  /** `ifAny` is a query: the tick is skipped while it finds no row. */
  every(intervalMs: number, duty: Duty, { ifAny }: { ifAny?: string } = {}): void {
    this.registered.set(duty, { intervalMs, hasWork: ifAny ? this.probe.watch(ifAny) : undefined });
  }

  /** For housekeeping that one replica does for all, every two minutes. */
  atUpkeep(work: () => Promise<void>): void {
    this.upkeep.push(work);
  }

  onApplicationBootstrap(): void {
    for (const [duty, options] of this.registered) void this.repeat(duty, options);
  }

  beforeApplicationShutdown(): void {
    this.isStopping = true;
  }

  private async repeat(duty: Duty, { intervalMs, hasWork }: DutyOptions): Promise<void> {
    const name = duty.constructor.name;
    let failing = false;
    while (!this.isStopping) {
      try {
        if (!hasWork || (await hasWork())) await duty.tick();
        if (failing) log.info({ duty: name }, 'A background duty works again');
        failing = false;
      } catch (error) {
        if (!failing) this.report(name, error);
        failing = true;
      }
      await this.timer.next(intervalMs);
    }
  }

  private report(duty: string, error: unknown): void {
    if (this.isStopping) return;
    log.warn({ duty }, `A background duty failed and will be tried again: ${messageOf(error)}`);
  }
}
