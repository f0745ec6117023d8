import { Injectable } from '@nestjs/common';
import { Database, EXPORT_PAGE, inChunks, type TaskExport, type TaskRef } from '../../platform/index.js';
import { EventStore } from './event-store.js';

// Events are indexed by their tree alone, so one pass over the trees serves a whole page of tasks.
const EVENT_NUMBERS = {
  name: 'event numbers of tasks',
  text: `
    SELECT task_id AS id, array_agg(seq ORDER BY seq) AS numbers FROM godmode.events
    WHERE root_id = ANY ($1) AND task_id = ANY ($2) GROUP BY task_id`,
};

@Injectable()
export class EventExport implements TaskExport {
  constructor(
    private readonly database: Database,
    private readonly events: EventStore,
  ) {}

  async fieldsOf(tasks: TaskRef[]): Promise<object[]> {
    const rows = await this.database.run<{ id: string; numbers: number[] }>(EVENT_NUMBERS, [
      tasks.map(({ rootId }) => rootId),
      tasks.map(({ id }) => id),
    ]);
    const numbersOf = new Map(rows.map(({ id, numbers }) => [id, numbers]));
    return tasks.map((task) => ({ events: this.eventsOf(task, numbersOf.get(task.id) ?? []) }));
  }

  /** Only the task's own events, since a child may be about somebody else. */
  private async *eventsOf(task: TaskRef, numbers: number[]): AsyncGenerator<object> {
    for (const chunk of inChunks(numbers, EXPORT_PAGE)) {
      for (const { type, attempt, at, data } of await this.events.numbered(task, chunk)) {
        yield { type, attempt, at, data: JSON.parse(data) as unknown };
      }
    }
  }
}
