import { Injectable } from '@nestjs/common';
import { In, MoreThan } from 'typeorm';
import { idSchema, Refusal, type TaskListQuery } from '#protocol';
import { Batcher, batchStatement, Database } from '../storage/index.js';
import { AttemptRow } from './attempt.entity.js';
import { TASK_COLUMNS, TaskRow } from './task.entity.js';

export interface FullTask extends TaskRow {
  input: Buffer;
  result: Buffer | null;
  /** Why the latest attempt ran where it did. */
  placement: string | null;
  /** Until it may start; not above 0 once it is due. */
  dueInMs: number;
}

export interface KeyRef {
  tenant: string;
  key: string;
}

export interface UsedKey {
  taskId: string;
  fingerprint: string;
}

const BY_ID = { id: ['uuid', (id: string) => id] as [string, (id: string) => string] };
const taskById = (given: string) => `${given} JOIN godmode.tasks task ON task.id = given.id`;
const payload = (kind: string) =>
  `(SELECT data FROM godmode.payloads WHERE task_id = task.id AND kind = '${kind}')`;

const ROWS = batchStatement(
  'task rows',
  BY_ID,
  (given) => `SELECT n, ${TASK_COLUMNS} FROM ${taskById(given)}`,
);

const FULL = batchStatement(
  'full tasks',
  BY_ID,
  (given) => `
    SELECT n, ${TASK_COLUMNS}, ${payload('input')} AS input, ${payload('result')} AS result,
           (SELECT routing FROM godmode.attempts WHERE task_id = task.id AND attempt = task.attempt) AS placement,
           extract(epoch FROM task.run_at - now())::float8 * 1000 AS "dueInMs"
    FROM ${taskById(given)}`,
);

const USED_KEYS = batchStatement<KeyRef>(
  'used idempotency keys',
  { tenant: ['text', ({ tenant }) => tenant], key: ['text', ({ key }) => key] },
  (given) => `
    SELECT n, task_id AS "taskId", fingerprint
    FROM ${given} JOIN godmode.idempotency_keys used USING (tenant, key)`,
);

/** Another tenant's task gives the same answer as one that does not exist. */
async function ofTenant<Row extends TaskRow>(
  id: string,
  tenant: string,
  read: (id: string) => Promise<Row | undefined>,
): Promise<Row> {
  const task = idSchema.safeParse(id).success ? await read(id) : undefined;
  if (task?.tenant === tenant) return task;
  throw new Refusal('not_found', `The tenant "${tenant}" has no task ${id}.`);
}

/** Reads of tasks by what a caller asks for. Reads by id that come at the same time share a query. */
@Injectable()
export class TaskReads {
  private readonly rows = new Batcher((ids: string[]) => this.database.runBatch<string, TaskRow>(ROWS, ids));
  private readonly full = new Batcher((ids: string[]) => this.database.runBatch<string, FullTask>(FULL, ids));
  private readonly keys = new Batcher((keys: KeyRef[]) =>
    this.database.runBatch<KeyRef, UsedKey>(USED_KEYS, keys),
  );

  constructor(private readonly database: Database) {}

  find(id: string): Promise<TaskRow | undefined> {
    return this.rows.add(id);
  }

  get(id: string, tenant: string): Promise<TaskRow> {
    return ofTenant(id, tenant, () => this.find(id));
  }

  getFull(id: string, tenant: string): Promise<FullTask> {
    return ofTenant(id, tenant, () => this.full.add(id));
  }

  usedKey(key: KeyRef): Promise<UsedKey | undefined> {
    return this.keys.add(key);
  }

  /** The ids that match, newest first, with the size of their payloads. */
  search(query: TaskListQuery & { tenant: string }): Promise<{ id: string; bytes: number }[]> {
    const { tenant, state, agent, rootId, parentId, label = [], cursor, limit } = query;
    return this.database.orm((manager) => {
      const search = manager
        .createQueryBuilder(TaskRow, 'task')
        .select('task.id', 'id')
        .addSelect(
          '(SELECT sum(octet_length(data))::int FROM godmode.payloads WHERE task_id = task.id)',
          'bytes',
        )
        .where({ tenant })
        .orderBy('task.id', 'DESC')
        .limit(limit);
      if (cursor) search.andWhere('task.id < :cursor', { cursor });
      if (state) search.andWhere({ state: In(state) });
      if (agent) search.andWhere({ agent });
      if (parentId) search.andWhere({ parentId });
      // Spelled out so that each half has an index.
      if (rootId) {
        search.andWhere('(task.id = :rootId OR (task.rootId = :rootId AND task.parentId IS NOT NULL))', {
          rootId,
        });
      }
      for (const [index, text] of label.entries()) {
        const split = text.search(/[=:]/);
        const wanted = JSON.stringify({ [text.slice(0, split)]: text.slice(split + 1) });
        search.andWhere(`task.labels <> '{}' AND task.labels @> :label${index}`, {
          [`label${index}`]: wanted,
        });
      }
      return search.getRawMany<{ id: string; bytes: number }>();
    });
  }

  attempts(taskId: string, after: number, take: number): Promise<AttemptRow[]> {
    const where = { taskId, attempt: MoreThan(after) };
    return this.database.orm((manager) =>
      manager.find(AttemptRow, { where, order: { attempt: 'ASC' }, take }),
    );
  }

  attemptOf(taskId: string, delivery: number): Promise<AttemptRow | null> {
    return this.database.orm((manager) => manager.findOneBy(AttemptRow, { taskId, delivery }));
  }
}
