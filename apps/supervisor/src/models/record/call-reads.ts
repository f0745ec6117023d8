import { Injectable } from '@nestjs/common';
import {
  type ModelCall,
  type ModelCallDetail,
  type ModelCallListQuery,
  type Omission,
  type Page,
  Refusal,
} from '#protocol';
import {
  Database,
  everyRow,
  EXPORT_PAGE,
  type TaskExport,
  type TaskRef,
  toPage,
} from '../../platform/index.js';
import { PartReads } from './part-reads.js';

/** Its `request`, `reply` and `error` are hashes. */
interface CallRow extends Omit<ModelCall, 'startedAt' | 'finishedAt'> {
  startedAt: Date;
  finishedAt: Date | null;
  request: string[] | null;
  reply: string[] | null;
}

// A call ends in the commit that deletes its reservation, unless another replica has charged that in full.
const CALLS = {
  name: 'model calls of a task',
  text: `
    SELECT n, attempt, step, operation, model, model_id AS "modelId", answered_by AS "answeredBy",
           coalesce(outcome, (SELECT 'running' FROM godmode.reservations WHERE id = call.id), 'lost') AS outcome,
           error, finish, usage, started_at AS "startedAt", finished_at AS "finishedAt", request, reply
    FROM godmode.model_calls call WHERE task_id = $1 AND n > $2 AND ($4::text IS NULL OR step = $4)
    ORDER BY n LIMIT $3`,
};

const ITEMS = {
  name: 'items of a model call',
  text: `SELECT items FROM godmode.model_calls WHERE task_id = $1 AND step = $2 AND items IS NOT NULL ORDER BY n DESC LIMIT 1`,
};

function describe(row: CallRow, errors: Map<string, string>): ModelCall {
  const { n, attempt, step, operation, model, modelId, answeredBy, outcome, finish } = row;
  return {
    n,
    attempt,
    step,
    operation,
    model,
    modelId,
    answeredBy,
    outcome,
    error: errors.get(row.error ?? '') ?? null,
    finish,
    usage: outcome === 'running' ? null : row.usage,
    startedAt: row.startedAt.toISOString(),
    finishedAt: row.finishedAt?.toISOString() ?? null,
  };
}

@Injectable()
export class CallReads implements TaskExport {
  constructor(
    private readonly database: Database,
    private readonly parts: PartReads,
  ) {}

  async list(taskId: string, { cursor = 0, limit, step }: ModelCallListQuery): Promise<Page<ModelCall>> {
    const { items, next } = toPage(await this.rows(taskId, cursor, limit + 1, step), limit, ({ n }) =>
      String(n),
    );
    const errors = await this.errorsOf(taskId, items);
    return { items: items.map((row) => describe(row, errors)), next };
  }

  async get(taskId: string, n: number): Promise<ModelCallDetail> {
    const [row] = await this.rows(taskId, n - 1, 1);
    if (!row) throw new Refusal('not_found', `The task ${taskId} has no model call ${n}.`);
    return this.detailOf(taskId, row);
  }

  /** The input of a step's request to the Responses API. Undefined if it was not to be stored. */
  async itemsOf(taskId: string, step: string): Promise<object[] | { omitted: Omission } | undefined> {
    const [row] = await this.database.run<{ items: string[] }>(ITEMS, [taskId, step]);
    return row && this.parts.items(taskId, row.items);
  }

  fieldsOf(tasks: TaskRef[]): object[] {
    return tasks.map(({ id }) => ({ modelCalls: this.everyDetail(id) }));
  }

  private async *everyDetail(taskId: string): AsyncGenerator<ModelCallDetail> {
    for await (const row of everyRow<CallRow>((last) => this.rows(taskId, last?.n ?? 0, EXPORT_PAGE)))
      yield await this.detailOf(taskId, row);
  }

  private async detailOf(taskId: string, row: CallRow): Promise<ModelCallDetail> {
    return {
      ...describe(row, await this.errorsOf(taskId, [row])),
      request: row.request && (await this.parts.request(taskId, row.request)),
      reply: row.reply && (await this.parts.reply(taskId, row.reply)),
    };
  }

  private rows(taskId: string, after: number, limit: number, step?: string): Promise<CallRow[]> {
    return this.database.run<CallRow>(CALLS, [taskId, after, limit, step]);
  }

  private errorsOf(taskId: string, rows: CallRow[]): Promise<Map<string, string>> {
    const hashes = rows.flatMap(({ error }) => error ?? []);
    return this.parts.errors(taskId, hashes);
  }
}
