import { Injectable } from '@nestjs/common';
import { Refusal, type ScheduleDefinition } from '#protocol';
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
    // With `skip` too, since someone may retry an earlier task.
    gates: overlap === 'allow' ? [] : [gate],
    // A supervisor of 0.1.0, in a rolling upgrade, stores the task before it moves the schedule.
    idempotencyKey: `schedule ${name} ${tick}`,
  };
}

/** The schedule's row is no longer the one that was read. */
class StaleSchedule extends Error {}

/**
 * Makes a task for each tick. The commit that stores the task also moves the schedule past the tick, and only from the
 * row that was read. So of replicas that race, one decides each tick. Nothing of a schedule is in Redis.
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
    await Promise.all(
      rows.map((row) =>
        this.submitDueTicks(row, now).catch((error: unknown) => {
          if (!(error instanceof StaleSchedule)) throw error;
        }),
      ),
    );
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
    for (const [index, tick] of ticks.entries()) {
      if (definition.overlap === 'skip' && !(await this.hadEnded(progress.lastTaskId, tick))) continue;
      const nextAt = new Date(ticks[index + 1] ?? next);
      const refusal = await this.submit(submitRequestFor(row, definition, tick), row, nextAt, progress);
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

  /** By the time of the tick, not by now, so that it does not matter how late the tick is judged. */
  private async hadEnded(taskId: string | null, tick: number): Promise<boolean> {
    const task = taskId ? await this.tasks.findLastLink(taskId) : undefined;
    return !task || (task.finishedAt !== null && task.finishedAt.getTime() <= tick);
  }

  /**
   * Advances `row` to `nextAt` if it makes a task, and notes the task or the refusal in `progress`. An outage is thrown,
   * and leaves the tick due.
   */
  private async submit(
    request: SubmitRequest,
    row: ScheduleRow,
    nextAt: Date,
    progress: Progress,
  ): Promise<Refusal | undefined> {
    try {
      const [submitted] = await this.submitter.submit(
        [request],
        undefined,
        {},
        async ({ sql }, [id = null]) => {
          if (!(await this.store.advance(row, { nextAt, lastTaskId: id, lastError: null }, sql)))
            throw new StaleSchedule();
        },
      );
      if (!submitted?.replayed) row.nextAt = nextAt;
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
