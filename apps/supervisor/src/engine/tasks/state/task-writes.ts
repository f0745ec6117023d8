import { Injectable } from '@nestjs/common';
import type { AgentEvent, AttemptRef, StepDone, Usage } from '#protocol';
import { Batcher, Database, type JobRef, type Sql } from '../../../platform/index.js';
import { NO_TEXT_INDEX } from '../../events/store/index.js';
import {
  AttemptRow,
  eventKind,
  type Insertion,
  type NewTask,
  PayloadCodec,
  type TaskRow,
} from '../store/index.js';
import { APPEND, type EncryptedReport } from './append-sql.js';
import type { Moved } from './changes.js';
import { INSERT_ROOTS } from './insert-sql.js';
import { encryptMove, type MoveRow, toMoved } from './move-rows.js';
import { type EncryptedMove, MOVE } from './move-sql.js';
import type { MoveRequest } from './moves.js';
import { type AttemptStart, REPLACE_JOBS, START_ATTEMPTS } from './start-sql.js';

export interface StartedAttempt {
  task: TaskRow;
  /** JSON text. */
  input: string;
}

export interface AttemptReport {
  task: TaskRow;
  report: number;
  message: AgentEvent | StepDone;
}

/** The writes that take one statement, grouped by kind and guarded. Payloads go in and come out as JSON text. */
@Injectable()
export class TaskWrites {
  private readonly inserting = new Batcher<Insertion, Date>(
    async (items) => {
      const [row] = await this.database.runFor<Insertion, { now: Date }>(INSERT_ROOTS, items);
      return items.flatMap(() => row?.now ?? []);
    },
    ({ input }) => input.length,
  );
  private readonly starting = new Batcher((items: AttemptStart[]) =>
    this.database.runBatch<AttemptStart, TaskRow & { input: Buffer }>(START_ATTEMPTS, items),
  );
  private readonly moving = new Batcher(
    (items: EncryptedMove[]) => this.database.runBatch<EncryptedMove, MoveRow>(MOVE, items),
    ({ result }) => result?.length ?? 0,
  );
  private readonly appending = new Batcher(
    (items: EncryptedReport[]) =>
      this.database.runBatch<EncryptedReport, { position: number }>(APPEND, items),
    ({ encrypted }) => encrypted?.length ?? 0,
  );

  constructor(
    private readonly database: Database,
    private readonly payloads: PayloadCodec,
  ) {}

  /** Roots with no gates, all or none. Gives their time. A taken idempotency key throws a duplicate error. */
  async insert(newTasks: NewTask[]): Promise<Date | undefined> {
    const [createdAt] = await this.inserting.addAll(
      newTasks.map((newTask) => this.payloads.encryptNew(newTask)),
    );
    return createdAt;
  }

  /** Starts an attempt, unless the job is stale, the agent is paused or the deadline has passed. */
  async start(start: AttemptStart): Promise<StartedAttempt | undefined> {
    const row = await this.starting.add(start);
    if (!row) return undefined;
    const input = this.payloads.decrypt(row.id, 'input', row.input);
    // The row lives as long as its attempt, and should not hold on to the payload.
    return { task: Object.assign(row, { input: undefined }), input };
  }

  /** The same, within the caller's transaction. The input stays encrypted until it is asked for. */
  async startWithin(sql: Sql, start: AttemptStart): Promise<TaskRow | undefined> {
    const [row] = await sql.runBatch<AttemptStart, TaskRow>(START_ATTEMPTS, [start]);
    return row && Object.assign(row, { input: undefined });
  }

  /** For a root with no gates. Gives nothing if the task has changed, or if its steps must be updated too. */
  async move(request: MoveRequest): Promise<Moved | undefined> {
    const row = await this.moving.add(encryptMove(this.payloads, request, false));
    return row && toMoved(request, row);
  }

  /** In order, and gives each step's position. Repeats, and reports of a superseded attempt, are dropped. */
  async append(reports: AttemptReport[]): Promise<(number | undefined)[]> {
    const rows = await this.appending.addAll(reports.map((report) => this.encrypt(report)));
    return rows.map((row) => row?.position);
  }

  /** The same, within the caller's transaction. */
  async appendWithin(sql: Sql, reports: AttemptReport[]): Promise<void> {
    await sql.runFor(
      APPEND,
      reports.map((report) => this.encrypt(report)),
    );
  }

  /** Makes the jobs stale. Says for each whether its task was still queued, and so needs a new job. */
  async replaceJobs(jobs: JobRef[]): Promise<boolean[]> {
    const rows = await this.database.runBatch(REPLACE_JOBS, jobs);
    return rows.map((row) => row !== undefined);
  }

  /** For an attempt that was ended from outside, whose process has only now stopped. */
  async recordUsage({ taskId, attempt }: AttemptRef, usage: Usage): Promise<void> {
    await this.database.orm((manager) => manager.update(AttemptRow, { taskId, attempt }, usage));
  }

  private encrypt({ task, report, message }: AttemptReport): EncryptedReport {
    const { type } = message;
    if (message.type === 'reset') return { task, report, type, encrypted: null, textIndex: message.from };
    if (message.type !== 'step') {
      const data = JSON.stringify({ ...message, type: undefined, copyOf: undefined, isRest: undefined });
      const textIndex =
        message.type === 'text' ? (message.isRest ? NO_TEXT_INDEX : message.copyOf) : undefined;
      const kind = eventKind({ attempt: task.attempt, type, mark: report });
      return { task, report, type, encrypted: this.payloads.encrypt(task.id, kind, data), textIndex };
    }
    const encrypted = message.result
      ? this.payloads.encrypt(task.id, `step ${message.name}`, message.result)
      : null;
    return { task, report, type, encrypted, step: message };
  }
}
