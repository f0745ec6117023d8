import { InjectQueue } from '@nestjs/bullmq';
import { Injectable } from '@nestjs/common';
import { Queue } from 'bullmq';
import { log } from '#telemetry';
import { Broker } from '../../queue/index.js';
import { DutyScheduler, type Duty } from '../index.js';
import { UPKEEP_QUEUE } from './upkeep.processor.js';

const SCHEDULER = 'upkeep';
const EVERY_MS = 120_000;

/** Keeps upkeep scheduled. It checks periodically, because a wiped Redis loses the schedule. */
@Injectable()
export class UpkeepScheduler implements Duty {
  constructor(
    @InjectQueue(UPKEEP_QUEUE) private readonly queue: Queue,
    private readonly broker: Broker,
    duties: DutyScheduler,
  ) {
    queue.on('error', (error) => log.debug(`The upkeep queue failed: ${error.message}`));
    duties.every(EVERY_MS, this);
  }

  async tick(): Promise<void> {
    if (!this.broker.isUp() || (await this.queue.getJobScheduler(SCHEDULER))) return;
    await this.queue.upsertJobScheduler(SCHEDULER, { every: EVERY_MS, startDate: Date.now() + EVERY_MS });
  }
}
