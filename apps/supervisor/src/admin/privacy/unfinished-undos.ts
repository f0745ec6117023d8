import { Injectable } from '@nestjs/common';
import { isFinal, type NotUndone, Refusal } from '#protocol';
import { EndWatchers, type TaskRow } from '../../engine/index.js';
import { Database } from '../../platform/index.js';

export type UndoRef = Pick<TaskRow, 'id' | 'state'>;

const MAX_NAMED = 10;

const UNFINISHED = `FROM godmode.tasks WHERE undoes_root = ANY ($1) AND parent_id IS NULL AND state <> 'succeeded'`;

const OF_TREES = { name: 'unfinished undos of trees', text: `SELECT id, state ${UNFINISHED} ORDER BY id` };

// A child has no undo until its parent's gets to it. An undo that has been deleted counts as done.
const STEPS_LEFT = {
  name: 'steps that are not undone',
  text: `
    WITH RECURSIVE origin AS (
      SELECT id, root_id, agent, undo_id FROM godmode.tasks WHERE id = ANY (ARRAY(SELECT undoes ${UNFINISHED}))
      UNION
      SELECT child.id, child.root_id, child.agent, child.undo_id
      FROM origin JOIN godmode.tasks child ON child.parent_id = origin.id
      WHERE child.has_undo AND (child.undo_id IS NULL OR EXISTS (SELECT FROM godmode.tasks WHERE id = child.undo_id)))
    SELECT id AS "taskId", root_id AS "rootId", agent, array_agg(name ORDER BY seq) AS steps
    FROM origin JOIN godmode.undoable_steps step ON task_id = id
    WHERE NOT has_children AND NOT EXISTS (
      SELECT FROM godmode.steps WHERE task_id = origin.undo_id AND name = step.name AND outcome = 'succeeded')
    GROUP BY id, root_id, agent ORDER BY id`,
};

/** Refuses to delete what these undos still need. */
export function undoConflict(undos: UndoRef[], advice: string): Refusal {
  const named = undos.slice(0, MAX_NAMED).map(({ id, state }) => `${id} (${state})`);
  const more = undos.length > MAX_NAMED ? ` and ${undos.length - MAX_NAMED} more` : '';
  const subject = undos.length === 1 ? 'An undo has' : `${undos.length} undos have`;
  return new Refusal('conflict', `${subject} not succeeded: ${named.join(', ')}${more}. ${advice}`);
}

/** The undos of trees that are still live, or have failed or been cancelled. */
@Injectable()
export class UnfinishedUndos {
  constructor(
    private readonly database: Database,
    private readonly ends: EndWatchers,
  ) {}

  /** Those that are left once the live ones have ended, or at `deadline`. */
  async afterWaiting(rootIds: string[], deadline: number): Promise<UndoRef[]> {
    const undos = await this.database.run<UndoRef>(OF_TREES, [rootIds]);
    const live = undos.filter(({ state }) => !isFinal(state));
    if (live.length === 0 || Date.now() >= deadline) return undos;
    await Promise.all(live.map(({ id }) => this.awaitEnd(id, deadline)));
    return this.database.run(OF_TREES, [rootIds]);
  }

  stepsLeft(rootIds: string[]): Promise<NotUndone[]> {
    return this.database.run(STEPS_LEFT, [rootIds]);
  }

  private async awaitEnd(id: string, deadline: number): Promise<void> {
    const watch = this.ends.watch(id);
    await watch.next(deadline - Date.now());
    if (watch.closed) throw new Refusal('unavailable', 'The supervisor is stopping. Send the request again.');
    watch.close();
  }
}
