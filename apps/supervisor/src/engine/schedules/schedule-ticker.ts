import { Injectable } from '@nestjs/common';
import { isFinal, Refusal, type ScheduleDefinition } from '#protocol';
import { log } from '#telemetry';
import { DutyScheduler, type Duty } from '../../platform/index.js';
import { TaskReads } from '../tasks/read/index.js';
import type { Gate } from '../tasks/store/index.js';
import { type SubmitRequest, Submitter } from '../tasks/submit/index.js';
import { type Progress, ScheduleStore } from './schedule-store.js';
import type { ScheduleRow } from './schedule.entity.js';
import { dueTicks } from './ticks.js';

const PAGE = 200;
/** A replica that has not polled for this long was frozen, or its machine was asleep. */
const GAP_MS = 10_000;

/** A tick this recent is not missed yet: another replica may have been about to submit it. */
const GRACE_MS = 1000;

function submitRequestFor(
  { tenant, name }: ScheduleRow,
  { task, overlap }: ScheduleDefinition,
  tick: number,
): SubmitRequest {
  const gate: Gate = {
    id: JSON.stringify(['schedule', tenant, name]),
    kind: 'thread',
    key: `schedule ${name}`,
    max: 1,
  };
  return {
    ...task,
    tenant,
    place: 'task.',
    labels: { ...task.labels, schedule: name, scheduledAt: new Date(tick).toISOString() },
    // With `skip` too, since two replicas may judge the last task differently at the moment it ends.
    gates: overlap === 'allow' ? [] : [gate],
    idempotencyKey: `schedule ${name} ${tick}`,
  };
}

/**
 * Makes a task for each tick. The tick is its idempotency key, so replicas that race, or one that dies before it
 * has noted its progress, still make one. Nothing of a schedule is in Redis.
 */
@Injectable()
export class ScheduleTicker implements Duty {
  private pollingSince = Infinity;
  private lastPollAt = -Infinity;

  constructor(
    private readonly store: ScheduleStore,
    private readonly submitter: Submitter,
    private readonly tasks: TaskReads,
    duties: DutyScheduler,
  ) {
    duties.every(250, this, { ifAny: 'SELECT FROM godmode.schedules' });
  }

  async tick(): Promise<void> {
    const { now, rows } = await this.store.due(PAGE).catch((error: unknown) => {
      this.lastPollAt = -Infinity;
      throw error;
    });
    if (now - this.lastPollAt > GAP_MS) this.pollingSince = now;
    this.lastPollAt = now;
    await Promise.all(rows.map((row) => this.submitDueTicks(row, now)));
  }

  private async submitDueTicks(row: ScheduleRow, now: number): Promise<void> {
    const definition = this.store.definitionOf(row);
    const { ticks, next } = dueTicks(definition, {
      first: row.nextAt.getTime(),
      now,
      missedBefore: this.pollingSince - GRACE_MS,
    });
    const progress: Progress = {
      nextAt: new Date(next),
      lastTaskId: row.lastTaskId,
      lastError: row.lastError,
    };
    for (const tick of ticks) {
      if (definition.overlap === 'skip' && (await this.isUnfinished(progress.lastTaskId))) continue;
      const refusal = await this.submit(submitRequestFor(row, definition, tick), progress);
      if (refusal && !row.lastError)
        log.warn(
          { schedule: row.name, tenant: row.tenant, code: refusal.code },
          "A schedule's task was refused",
        );
      if (refusal?.code === 'backlog_full' && definition.catchUp === 'all') {
        progress.nextAt = new Date(tick);
        break;
      }
    }
    await this.store.advance(row, progress);
  }

  private async isUnfinished(taskId: string | null): Promise<boolean> {
    const task = taskId ? await this.tasks.find(taskId) : undefined;
    return task !== undefined && !isFinal(task.state);
  }

  /** Notes the task or the refusal in `progress`. An outage is thrown, and leaves the tick due. */
  private async submit(request: SubmitRequest, progress: Progress): Promise<Refusal | undefined> {
    try {
      const [submitted] = await this.submitter.submit([request], undefined);
      Object.assign(progress, { lastTaskId: submitted?.task.id, lastError: null });
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === 'unavailable') throw error;
      // The tick has its task already, from before the schedule was edited.
      if (error.code === 'idempotency_mismatch') return undefined;
      progress.lastError = error.message.replaceAll('\0', '');
      return error;
    }
  }
}
