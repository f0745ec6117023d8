import { Injectable } from '@nestjs/common';
import { Payloads, proposalOf, type TaskRow } from '../../engine/index.js';
import { Database } from '../../platform/index.js';

/** Few, since each may be as large as a request. */
const PAGE = 4;

const SIGNALS = {
  name: 'signals of a task',
  text: `SELECT name, value FROM godmode.signals WHERE task_id = $1 AND name > $2 ORDER BY name LIMIT ${PAGE}`,
};

const APPROVALS = {
  name: 'approvals of a task',
  text: `
    SELECT name, request FROM godmode.steps
    WHERE task_id = $1 AND name > $2 AND kind = 'approval' AND request IS NOT NULL ORDER BY name LIMIT ${PAGE}`,
};

const EVENT_NUMBERS = {
  name: 'event numbers of tasks',
  text: `
    SELECT task_id AS id, array_agg(seq ORDER BY seq) AS numbers FROM godmode.events
    WHERE root_id = ANY ($1) AND task_id = ANY ($2) GROUP BY task_id`,
};

/** Reads what an export needs of a task, and no other route shows. Signals and approvals come a page at a time. */
@Injectable()
export class TaskRecords {
  constructor(
    private readonly database: Database,
    private readonly payloads: Payloads,
  ) {}

  /** Also those that it never waited for. */
  async signals(taskId: string, after = ''): Promise<{ name: string; value: unknown }[]> {
    const rows = await this.database.run<{ name: string; value: Buffer }>(SIGNALS, [taskId, after]);
    return rows.map(({ name, value }) => ({
      name,
      value: JSON.parse(this.payloads.open(taskId, `signal ${name}`, value)) as unknown,
    }));
  }

  /** What it asked. The decision is the result of the step of that name. */
  async approvals(taskId: string, after = ''): Promise<{ name: string }[]> {
    const rows = await this.database.run<{ name: string; request: Buffer }>(APPROVALS, [taskId, after]);
    return rows.map((row) => ({ name: row.name, ...proposalOf(this.payloads, { ...row, taskId }) }));
  }

  /** By task. Events are indexed by their tree alone, so one pass over the trees serves all of these tasks. */
  async eventNumbers(tasks: Pick<TaskRow, 'id' | 'rootId'>[]): Promise<Map<string, number[]>> {
    const rows = await this.database.run<{ id: string; numbers: number[] }>(EVENT_NUMBERS, [
      tasks.map(({ rootId }) => rootId),
      tasks.map(({ id }) => id),
    ]);
    return new Map(rows.map(({ id, numbers }) => [id, numbers]));
  }
}
