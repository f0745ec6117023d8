import { Injectable } from '@nestjs/common';
import { compareCode, type TaskPast } from '#protocol';
import { Batcher, batchStatement, Database } from '../../platform/index.js';

interface Query {
  taskId: string;
  /** The task whose attempt is about to replay it: the same, or its undo. */
  replayerId: string;
}

type Row = Omit<TaskPast, 'code'> & { own: string | null; earlier: (string | null)[] };

// An attempt that diverged has run nothing.
const EARLIER = `FROM godmode.attempts WHERE task_id = task.id AND outcome <> 'diverged'`;

// One for each step that a person last skipped, less the new steps since.
const SUBSTITUTES = `
  SELECT count(*) FILTER (WHERE skipped_after = last) - count(*) FILTER (WHERE attempt > last AND kind NOT IN ('patch', 'model'))
  FROM godmode.steps, (SELECT max(skipped_after) AS last FROM godmode.steps WHERE task_id = task.id) latest
  WHERE task_id = task.id AND last IS NOT NULL`;

const PAST = batchStatement<Query>(
  'pasts of tasks',
  { id: ['uuid', ({ taskId }) => taskId], replayer_id: ['uuid', ({ replayerId }) => replayerId] },
  (given) => `
    SELECT n, coalesce(retried, '{}') AS retried, (${SUBSTITUTES})::int AS substitutes,
           (SELECT code FROM godmode.attempts WHERE task_id = replayer_id ORDER BY attempt DESC LIMIT 1) AS own,
           ARRAY(SELECT DISTINCT code ${EARLIER}) AS earlier,
           coalesce((SELECT outcome <> 'parked' ${EARLIER} ORDER BY attempt DESC LIMIT 1), false) AS "wasInterrupted",
           EXISTS (SELECT FROM godmode.attempts WHERE task_id = task.id AND attempt = 1 AND code IS NULL) AS "hasPlainKeys",
           (SELECT coalesce(json_agg(json_build_object('name', name, 'hasChildren', has_children) ORDER BY seq), '[]')
            FROM godmode.undoable_steps WHERE task_id = task.id) AS undoable,
           (SELECT coalesce(json_agg(json_build_array(name, count)), '[]') FROM godmode.undone_steps
            WHERE root_id = task.root_id AND key_seed = coalesce(task.key_seed, task.id)) AS undone
    FROM ${given} JOIN godmode.tasks task USING (id)`,
);

/** Reads what a task's earlier attempts have left besides its steps. */
@Injectable()
export class PastReads {
  private readonly reading = new Batcher((queries: Query[]) =>
    this.database.runBatch<Query, Row>(PAST, queries),
  );

  constructor(private readonly database: Database) {}

  async of(query: Query): Promise<TaskPast | undefined> {
    const row = await this.reading.add(query);
    if (!row) return undefined;
    const { own, earlier, wasInterrupted, hasPlainKeys, retried, substitutes, undoable, undone } = row;
    return {
      code: compareCode(own, earlier),
      wasInterrupted,
      hasPlainKeys,
      retried,
      substitutes,
      undoable,
      undone,
    };
  }
}
