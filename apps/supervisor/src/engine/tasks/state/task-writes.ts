import { Injectable } from '@nestjs/common';
import type { AgentEvent, AttemptRef, StepDone, Usage } from '#protocol';
import { Batcher, Database, type Delivery, type Sql } from '../../../platform/index.js';
import {
  AttemptRow,
  eventKind,
  type Insertion,
  type NewTask,
  Payloads,
  type TaskRow,
} from '../store/index.js';
import { APPEND, type SealedReport } from './append-sql.js';
import type { Moved } from './changes.js';
import { CLAIM, type Claim, REDELIVER } from './claim-sql.js';
import { INSERT_ROOTS } from './insert-sql.js';
import { MOVE, type SealedMove } from './move-sql.js';
import type { MoveOrder } from './moves.js';
import { type MoveAnswer, sealMove, toMoved } from './moving.js';

export interface Claimed {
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
  private readonly claiming = new Batcher((items: Claim[]) =>
    this.database.runBatch<Claim, TaskRow & { input: Buffer }>(CLAIM, items),
  );
  private readonly moving = new Batcher(
    (items: SealedMove[]) => this.database.runBatch<SealedMove, MoveAnswer>(MOVE, items),
    ({ result }) => result?.length ?? 0,
  );
  private readonly appending = new Batcher(
    (items: SealedReport[]) => this.database.runBatch<SealedReport, { position: number }>(APPEND, items),
    ({ sealed }) => sealed?.length ?? 0,
  );

  constructor(
    private readonly database: Database,
    private readonly payloads: Payloads,
  ) {}

  /** Roots with no gates, all or none. Gives their time. A taken idempotency key throws a duplicate error. */
  async insert(drafts: NewTask[]): Promise<Date | undefined> {
    const [createdAt] = await this.inserting.addAll(drafts.map((draft) => this.payloads.sealNew(draft)));
    return createdAt;
  }

  /** Starts an attempt, unless the delivery is stale, the agent is paused or the deadline has passed. */
  async claim(claim: Claim): Promise<Claimed | undefined> {
    const row = await this.claiming.add(claim);
    if (!row) return undefined;
    const input = this.payloads.open(row.id, 'input', row.input);
    // The row lives as long as its attempt, and should not hold on to the payload.
    return { task: Object.assign(row, { input: undefined }), input };
  }

  /** The same, within the caller's transaction. The input stays sealed until it is asked for. */
  async claimWithin(sql: Sql, claim: Claim): Promise<TaskRow | undefined> {
    const [row] = await sql.runBatch<Claim, TaskRow>(CLAIM, [claim]);
    return row && Object.assign(row, { input: undefined });
  }

  /** For a root with no gates. Gives nothing if the task has changed, or if its steps need seeing to. */
  async move(order: MoveOrder): Promise<Moved | undefined> {
    const answer = await this.moving.add(sealMove(this.payloads, order, false));
    return answer && toMoved(order, answer);
  }

  /** In order, and gives each step's position. Repeats, and reports of a superseded attempt, are dropped. */
  async append(reports: AttemptReport[]): Promise<(number | undefined)[]> {
    const rows = await this.appending.addAll(reports.map((report) => this.seal(report)));
    return rows.map((row) => row?.position);
  }

  /** Makes the jobs stale. Says for each whether its task was still queued, and so needs a new job. */
  async redeliver(deliveries: Delivery[]): Promise<boolean[]> {
    const rows = await this.database.runBatch(REDELIVER, deliveries);
    return rows.map((row) => row !== undefined);
  }

  /** For an attempt that was ended from outside, whose process has only now stopped. */
  async recordUsage({ taskId, attempt }: AttemptRef, usage: Usage): Promise<void> {
    await this.database.orm((manager) => manager.update(AttemptRow, { taskId, attempt }, usage));
  }

  private seal({ task, report, message }: AttemptReport): SealedReport {
    const { type } = message;
    if (message.type !== 'step') {
      const data = JSON.stringify({ ...message, type: undefined });
      const kind = eventKind({ attempt: task.attempt, type, mark: report });
      return { task, report, type, sealed: this.payloads.seal(task.id, kind, data) };
    }
    const sealed = message.result
      ? this.payloads.seal(task.id, `step ${message.name}`, message.result)
      : null;
    return { task, report, type, sealed, step: message };
  }
}
