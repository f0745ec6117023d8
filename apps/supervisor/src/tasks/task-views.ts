import { Injectable } from '@nestjs/common';
import {
  type Attempt,
  type AttemptListQuery,
  isFinal,
  LIMITS,
  type Page,
  type Reason,
  type Task,
  type TaskError,
  type TaskListQuery,
} from '#protocol';
import { traceIdOf } from '#telemetry';
import { toPage } from '../http/index.js';
import { Broker } from '../queue/index.js';
import { Catalog, Fleet } from '../registry/index.js';
import type { AttemptRow } from './attempt.entity.js';
import { Payloads } from './payloads.js';
import { reasonFor } from './reason.js';
import type { TaskRow } from './task.entity.js';
import { TaskReads } from './task-reads.js';
import type { Moved } from './task-writes.js';

interface Contents {
  input: unknown;
  result: unknown;
  placement: string | null;
  dueInMs: number;
}

/** How many of the tasks fit in one answer; always at least one. */
function countThatFits(tasks: { bytes: number }[]): number {
  let total = 0;
  const last = tasks.findIndex(({ bytes }) => (total += bytes) > LIMITS.pageBytes);
  return last === -1 ? tasks.length : last + 1;
}

/** Tasks and attempts as the API shows them. */
@Injectable()
export class TaskViews {
  constructor(
    private readonly reads: TaskReads,
    private readonly payloads: Payloads,
    private readonly catalog: Catalog,
    private readonly fleet: Fleet,
    private readonly broker: Broker,
  ) {}

  async read(id: string, tenant: string): Promise<Task> {
    const task = await this.reads.getFull(id, tenant);
    const { placement, dueInMs } = task;
    const input: unknown = JSON.parse(this.payloads.open(task.id, 'input', task.input));
    // A task that was retried still has its old error stored.
    const result = isFinal(task.state) ? this.resultOf(task.id, task.result) : null;
    return this.describe(task, { input, result, placement, dueInMs });
  }

  ofNew(task: TaskRow, input: unknown, dueInMs: number): Task {
    return this.describe(task, { input, result: null, placement: null, dueInMs });
  }

  ofEnded({ task, result = 'null', placement }: Moved, input: unknown): Task {
    return this.describe(task, { input, result: JSON.parse(result), placement, dueInMs: 0 });
  }

  async list(query: TaskListQuery, tenant: string): Promise<Page<Task>> {
    const found = await this.reads.search({ ...query, tenant, limit: query.limit + 1 });
    const { items, next } = toPage(found, Math.min(query.limit, countThatFits(found)), ({ id }) => id);
    const tasks = await Promise.all(items.map(({ id }) => this.read(id, tenant)));
    // A task may have moved on between the search and the read.
    return { items: tasks.filter(({ state }) => query.state?.includes(state) ?? true), next };
  }

  async attempts(
    id: string,
    tenant: string,
    { cursor = 0, limit }: AttemptListQuery,
  ): Promise<Page<Attempt>> {
    const task = await this.reads.get(id, tenant);
    const rows = await this.reads.attempts(task.id, cursor, limit + 1);
    const attempts = rows.map((row) => this.describeAttempt(row));
    return toPage(attempts, limit, ({ attempt }) => String(attempt));
  }

  describeAttempt(row: AttemptRow): Attempt {
    const { attempt, workerId, workerName, mode, version, routing, outcome, cpuMs, memoryBytes } = row;
    return {
      attempt,
      workerId,
      workerName,
      mode,
      version,
      routing,
      outcome,
      error: this.resultOf(row.taskId, row.error) as TaskError | null,
      cpuMs,
      memoryBytes,
      startedAt: row.startedAt.toISOString(),
      finishedAt: row.finishedAt?.toISOString() ?? null,
    };
  }

  private resultOf(taskId: string, sealed: Buffer | null): unknown {
    return sealed && JSON.parse(this.payloads.open(taskId, 'result', sealed));
  }

  private describe(task: TaskRow, { input, result, placement, dueInMs }: Contents): Task {
    const choice = task.routing ?? `The request named the agent "${task.agent}".`;
    return {
      id: task.id,
      state: task.state,
      reason: task.state === 'queued' ? this.reasonOf(task, dueInMs) : null,
      agent: task.agent,
      mode: task.mode,
      routing: placement ? `${choice} ${placement}` : choice,
      input,
      output: task.state === 'succeeded' ? result : null,
      error: task.state === 'succeeded' ? null : (result as TaskError | null),
      attempt: task.attempt,
      priority: task.priority,
      labels: task.labels,
      parentId: task.parentId,
      rootId: task.rootId,
      tenant: task.tenant,
      traceId: traceIdOf(task.traceparent),
      createdAt: task.createdAt.toISOString(),
      startedAt: task.startedAt?.toISOString() ?? null,
      finishedAt: task.finishedAt?.toISOString() ?? null,
    };
  }

  private reasonOf({ agent, failures, maxAttempts }: TaskRow, dueInMs: number): Reason {
    return reasonFor({
      agent,
      dueInMs,
      failures,
      maxAttempts,
      paused: this.catalog.get(agent)?.paused ?? false,
      queueIsUp: this.broker.isUp(),
      placements: this.fleet.placements(agent),
    });
  }
}
