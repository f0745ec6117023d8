import { Injectable } from '@nestjs/common';
import { GRAPH_AGENT, idSchema, Refusal } from '#protocol';
import { Database, lookUp } from '../../platform/index.js';
import type { Caller } from './caller.js';

/**
 * SQL for whether a caller may access the row `task`. It takes `accessibleTasksOf` as three parameters, from `first` on.
 * A key may access its task, or its agents' tasks, and their descendants, undos and successors. An attempt may also access the roots it started.
 */
export function isAccessible(first: number): string {
  const [top, starter, agents] = [`$${first}::uuid`, `$${first + 1}::text`, `$${first + 2}::text[]`];
  return `
    (${top} IS NULL OR ${top} = ANY (task.ancestors || task.id) OR EXISTS (
      SELECT FROM godmode.tasks root, json_array_elements_text(root.budget->'origins') origin
      WHERE root.id = task.root_id AND root.handler = 'run' AND origin = ${starter}) OR EXISTS (
      SELECT FROM godmode.tasks undone WHERE undone.id = task.undoes AND ${top} = ANY (undone.ancestors || undone.id)) OR EXISTS (
      SELECT FROM godmode.tasks own, godmode.tasks later
      WHERE own.id = ${top} AND later.id = coalesce(task.undoes_root, task.root_id)
        AND (later.chain_id = own.chain_id AND later.link > own.link) IS TRUE))
    AND (${agents} IS NULL OR EXISTS (
      SELECT FROM godmode.tasks above WHERE above.id = ANY (task.ancestors || task.id) AND above.agent || '' = ANY (${agents}))
      OR (task.agent = '${GRAPH_AGENT}' AND NOT EXISTS (
        SELECT FROM godmode.tasks node WHERE node.parent_id = task.id AND node.agent <> ALL (${agents}))))`;
}

export function accessibleTasksOf({ attempt, task, agents }: Caller): unknown[] {
  return attempt ? [attempt.taskId, attempt.taskId, null] : [task ?? null, null, agents ?? null];
}

// A fork's steps name the children of its origin, so its tree includes those that it was forked from. An undo replays
// the task that it undoes, so its tree includes that one's.
const TASK_IS_ACCESSIBLE = {
  name: 'task is accessible',
  text: `
    WITH RECURSIVE tree AS (
      SELECT root_id FROM godmode.tasks WHERE id = $2
      UNION SELECT origin.root_id FROM tree
        JOIN godmode.tasks root ON ${lookUp('root.id', 'tree.root_id')},
        LATERAL (SELECT root_id FROM godmode.tasks WHERE id = coalesce((root.fork->>'origin')::uuid, root.undoes) OFFSET 0) origin)
    SELECT FROM godmode.tasks task WHERE id = $1 AND (root_id IN (TABLE tree) OR (${isAccessible(3)}))`,
};

const UNDOES = { name: 'task undoes', text: 'SELECT FROM godmode.tasks WHERE id = $1 AND undoes = $2' };

/** A task that a caller may not see gives the same answer as one that does not exist. */
export const noSuchTask = (tenant: string, id: string) =>
  new Refusal('not_found', `The tenant "${tenant}" has no task ${id}.`);

/** Decides which of its tenant's tasks a bound caller may touch. */
@Injectable()
export class TaskAccess {
  constructor(private readonly database: Database) {}

  async includes(
    caller: Caller,
    taskId: string,
    { wholeTree = false, undoneTask = false } = {},
  ): Promise<boolean> {
    const top = caller.attempt?.taskId ?? caller.task;
    if (top === taskId || (top ?? caller.agents) === undefined) return true;
    if (!idSchema.safeParse(taskId).success) return false;
    if (undoneTask && caller.attempt && (await this.database.run(UNDOES, [top, taskId])).length > 0)
      return true;
    const ownTaskId = wholeTree ? caller.attempt?.taskId : undefined;
    const rows = await this.database.run(TASK_IS_ACCESSIBLE, [
      taskId,
      ownTaskId,
      ...accessibleTasksOf(caller),
    ]);
    return rows.length > 0;
  }
}
