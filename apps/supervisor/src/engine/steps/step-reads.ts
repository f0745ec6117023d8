import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import {
  ERASED_ERROR,
  LIMITS,
  type NodeInput,
  type Page,
  type PageQuery,
  Refusal,
  type ReplayRule,
  type Step,
  type StepRecord,
  type StepFailure,
} from '#protocol';
import { plainViewOf } from '#protocol/annotated-result';
import { secretRedactor } from '#telemetry/redaction/index';
import {
  Batcher,
  batchStatement,
  Database,
  type Sql,
  toPage,
  withinPageBytes,
} from '../../platform/index.js';
import { PayloadCodec } from '../tasks/store/index.js';
import { isPaged, StepRow } from './store/index.js';

interface Since {
  taskId: string;
  position: number;
  withOpen: boolean;
}

type RecordRow = Pick<StepRow, 'name' | 'kind' | 'position' | 'outcome' | 'result'> & {
  askedAfter: number | null;
  rule: ReplayRule | null;
  beganAfterMs: number | null;
};

/** Selects a `RecordRow`, from a table named `step`. */
const RECORD_COLUMNS = `
  name, kind, position, outcome, result, asked_after AS "askedAfter",
  coalesce(rule, CASE WHEN asked_after IS NULL THEN (
    SELECT 'unchecked' FROM godmode.attempts later
    WHERE later.task_id = step.task_id AND later.attempt > step.attempt AND code IS NULL LIMIT 1) END) AS rule,
  (SELECT extract(epoch FROM step.started_at - began.started_at)::float8 * 1000 FROM godmode.attempts began
   WHERE began.task_id = step.task_id AND began.attempt = step.attempt) AS "beganAfterMs"`;

const SINCE = batchStatement<Since>(
  'steps since',
  {
    task_id: ['uuid', ({ taskId }) => taskId],
    since: ['int', ({ position }) => position],
    with_open: ['boolean', ({ withOpen }) => withOpen],
  },
  (given) => `
    SELECT n, ${RECORD_COLUMNS}
    FROM ${given} JOIN godmode.steps step USING (task_id)
    WHERE position > since OR (with_open AND outcome IS NULL) ORDER BY n, position`,
);

// A page ends with the step that takes it over the size limit.
const PAGE_SINCE = {
  name: 'page of the steps since',
  text: `
    SELECT ${RECORD_COLUMNS} FROM (
      SELECT *, sum(coalesce(octet_length(result), 0)) OVER (ORDER BY position) AS bytes FROM (
        SELECT * FROM godmode.steps WHERE task_id = $1 AND position > $2 ORDER BY position LIMIT ${LIMITS.pageItems}) found) step
    WHERE bytes - coalesce(octet_length(result), 0) <= ${LIMITS.pageBytes} ORDER BY position`,
};

const NAMED = {
  name: 'step by its name',
  text: `
    SELECT name, kind, position, outcome, result, asked_after AS "askedAfter", rule, NULL AS "beganAfterMs"
    FROM godmode.steps WHERE task_id = $1 AND name = $2`,
};

const INPUTS = {
  name: 'inputs of a node',
  text: `
    SELECT earlier.id, earlier.node AS name, data FROM godmode.edges edge
    JOIN godmode.tasks earlier ON earlier.id = edge.after_id
    JOIN godmode.payloads payload ON payload.task_id = earlier.id AND kind = 'result'
    WHERE edge.task_id = $1 ORDER BY earlier.id`,
};

// The steps that a fork kept, those that have ended, in order of ending, and then the open ones. A reply of the gateway
// stands where it was asked for.
const ORDER = `
  CASE WHEN attempt = 0 THEN started_at ELSE 'infinity' END,
  CASE WHEN kind = 'model' THEN asked_after + 0.5 ELSE coalesce(position, 2e9) END,
  CASE WHEN kind = 'model' THEN started_at ELSE 'infinity' END, name`;

const NAMES = {
  name: 'step names',
  text: `
    SELECT name, coalesce(octet_length(result), 0) AS bytes FROM godmode.steps
    WHERE task_id = $1 AND ($2::text IS NULL OR (${ORDER}) > (SELECT ${ORDER} FROM godmode.steps WHERE task_id = $1 AND name = $2))
    ORDER BY ${ORDER} LIMIT $3`,
};

@Injectable()
export class StepReads {
  private readonly reading = new Batcher((queries: Since[]) =>
    this.database.runGrouped<Since, RecordRow>(SINCE, queries),
  );

  constructor(
    private readonly database: Database,
    private readonly payloads: PayloadCodec,
  ) {}

  /** The steps that ended after a position, in order, and if asked for, then the open ones. */
  async since(query: Since): Promise<StepRecord[]> {
    return (await this.reading.add(query)).map((row) => this.recordOf(query.taskId, row));
  }

  /** The first of the steps that ended after a position, in order. */
  async pageSince(taskId: string, position: number): Promise<StepRecord[]> {
    const rows = await this.database.run<RecordRow>(PAGE_SINCE, [taskId, position]);
    return rows.map((row) => this.recordOf(taskId, row));
  }

  async named(taskId: string, name: string, sql: Sql = this.database): Promise<StepRecord | undefined> {
    const [row] = await sql.run<RecordRow>(NAMED, [taskId, name]);
    return row && this.recordOf(taskId, row);
  }

  async inputsOf(taskId: string): Promise<NodeInput[]> {
    const rows = await this.database.run<{ id: string; name: string; data: Buffer }>(INPUTS, [taskId]);
    return rows.map(({ id, name, data }) => ({ name, output: this.payloads.decrypt(id, 'result', data) }));
  }

  async list(taskId: string, { cursor, limit }: PageQuery): Promise<Page<Step>> {
    const found = await this.database.run<{ name: string; bytes: number }>(NAMES, [
      taskId,
      cursor,
      limit + 1,
    ]);
    const { items, next } = toPage(found, withinPageBytes(found, limit), ({ name }) => name);
    const where = { taskId, name: In(items.map(({ name }) => name)) };
    const rows = await this.database.orm((manager) => manager.findBy(StepRow, where));
    const steps = new Map(rows.map((row) => [row.name, this.describe(row)]));
    return { items: items.flatMap(({ name }) => steps.get(name) ?? []), next };
  }

  async get(taskId: string, name: string): Promise<Step> {
    const row = await this.database.orm((manager) => manager.findOneBy(StepRow, { taskId, name }));
    if (!row) throw new Refusal('not_found', `Task ${taskId} has no step "${name}".`);
    return this.describe(row);
  }

  /** JSON text. */
  resultOf({ taskId, name, result }: Pick<StepRow, 'taskId' | 'name' | 'result'>): string | undefined {
    return result ? this.payloads.decrypt(taskId, `step ${name}`, result) : undefined;
  }

  private recordOf(taskId: string, row: RecordRow): StepRecord {
    const { name, kind, position, outcome, result, askedAfter, rule, beganAfterMs } = row;
    return {
      name,
      kind,
      position,
      outcome: outcome ?? undefined,
      askedAfter: askedAfter ?? undefined,
      rule: rule ?? undefined,
      beganAfterMs: beganAfterMs ?? undefined,
      result: this.resultOf({ taskId, name, result }),
      isPaged: isPaged(row) || undefined,
    };
  }

  private describe(row: StepRow): Step {
    const { name, kind, outcome, attempt } = row;
    const result = plainViewOf(this.resultOf(row) ?? 'null');
    const error = () => (row.isErased ? ERASED_ERROR : { ...(result as StepFailure), $told: undefined });
    return {
      name,
      kind,
      state: outcome ?? 'waiting',
      attempt,
      output: outcome === 'failed' ? null : result,
      paged: isPaged(row) || undefined,
      erased: row.isErased || undefined,
      error: outcome === 'failed' ? secretRedactor.data(error()) : null,
      startedAt: row.startedAt.toISOString(),
      finishedAt: row.finishedAt?.toISOString() ?? null,
    };
  }
}
