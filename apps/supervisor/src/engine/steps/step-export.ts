import { Injectable } from '@nestjs/common';
import {
  Database,
  everyItem,
  everyRow,
  EXPORT_PAGE,
  type TaskExport,
  type TaskRef,
} from '../../platform/index.js';
import { PayloadCodec } from '../tasks/store/index.js';
import { proposalOf } from './approval-service.js';
import { MapResultReads } from './map-result-reads.js';
import { StepReads } from './step-reads.js';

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

interface Named {
  name: string;
}

@Injectable()
export class StepExport implements TaskExport {
  constructor(
    private readonly database: Database,
    private readonly steps: StepReads,
    private readonly maps: MapResultReads,
    private readonly payloads: PayloadCodec,
  ) {}

  fieldsOf(tasks: TaskRef[]): object[] {
    return tasks.map(({ id }) => ({
      steps: this.stepsOf(id),
      approvals: everyRow<Named>((last) => this.approvals(id, last?.name)),
      signals: everyRow<Named>((last) => this.signals(id, last?.name)),
    }));
  }

  private async *stepsOf(taskId: string): AsyncGenerator<object> {
    const limit = EXPORT_PAGE;
    for await (const { paged, ...step } of everyItem((cursor) =>
      this.steps.list(taskId, { cursor, limit }),
    )) {
      const results = (cursor = '0') =>
        this.maps.list({ taskId, name: step.name }, { cursor: Number(cursor), limit });
      yield paged ? { ...step, output: everyItem(results) } : step;
    }
  }

  /** Includes the signals that the task never waited for. */
  private async signals(taskId: string, after = ''): Promise<{ name: string; value: unknown }[]> {
    const rows = await this.database.run<{ name: string; value: Buffer }>(SIGNALS, [taskId, after]);
    return rows.map(({ name, value }) => ({
      name,
      value: JSON.parse(this.payloads.decrypt(taskId, `signal ${name}`, value)) as unknown,
    }));
  }

  /** What the task asked to have approved. The decision is the result of the step of that name. */
  private async approvals(taskId: string, after = ''): Promise<Named[]> {
    const rows = await this.database.run<{ name: string; request: Buffer }>(APPROVALS, [taskId, after]);
    return rows.map((row) => ({ name: row.name, ...proposalOf(this.payloads, { ...row, taskId }) }));
  }
}
