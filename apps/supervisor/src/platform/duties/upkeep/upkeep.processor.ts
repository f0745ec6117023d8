import { OnWorkerEvent, Processor, WorkerHost } from '@nestjs/bullmq';
import type { BeforeApplicationShutdown } from '@nestjs/common';
import { log } from '#telemetry';
import { Database } from '../../storage/index.js';
import { DutyScheduler } from '../index.js';

/** No agent's name can begin with "_". */
export const UPKEEP_QUEUE = '_upkeep';

/** Housekeeping that one replica does for all. */
@Processor(UPKEEP_QUEUE, {
  removeOnComplete: { count: 1 },
  removeOnFail: { count: 10 },
  skipVersionCheck: true,
})
export class UpkeepProcessor extends WorkerHost implements BeforeApplicationShutdown {
  constructor(
    private readonly duties: DutyScheduler,
    private readonly database: Database,
  ) {
    super();
  }

  async process(): Promise<void> {
    for (const work of this.duties.upkeep) await work();
    await this.database.vacuum();
  }

  @OnWorkerEvent('error')
  onError(error: Error): void {
    log.debug(`The upkeep queue failed: ${error.message}`);
  }

  // Forced, because a graceful close would wait for a Redis that is down.
  async beforeApplicationShutdown(): Promise<void> {
    await this.worker.close(true);
  }
}
