// Whether a task may be retried, and what of its record must go first because it was undone.
import { Refusal, type StepKind, type StepOutcome } from '#protocol';
import { routeFor } from '#protocol/hints';
import type { Sql } from '../../../platform/index.js';
import {
  COUNT_UNDONE,
  DROP_STALE_SIGNALS,
  DROP_STEPS,
  IS_START_APPROVAL,
  IS_UNDOABLE,
  REWIND_STEPS,
  type StepRef,
} from '../../steps/store/index.js';
import type { TaskRow } from '../store/index.js';

interface Step extends StepRef {
  kind: StepKind;
  outcome: StepOutcome | null;
  position: number | null;
  askedAfter: number | null;
  /** A fork brought it along. */
  isKept: boolean;
  isUndoable: boolean;
}

export interface Rewind {
  dropped: StepRef[];
  /** Steps with children, which wait for them again. */
  reopened: StepRef[];
  kept: StepRef[];
}

/** To run one of these again is to repeat its effect. */
const EFFECTS: StepKind[] = ['step', 'detach', 'ask'];

const ACTED_ON = {
  name: 'failure that stands',
  text: 'SELECT name FROM godmode.steps WHERE task_id = $1 AND acted_on LIMIT 1',
};

const UNFINISHED_UNDO = {
  name: 'unfinished undo',
  text: `
    SELECT id, state FROM godmode.tasks undo WHERE undoes_root = $2 AND state <> 'succeeded' AND parent_id IS NULL
      AND (SELECT $1 = ANY (ancestors || id) FROM godmode.tasks WHERE id = undo.undoes) LIMIT 1`,
};

const STEPS = {
  name: 'steps to rewind',
  text: `
    SELECT task_id AS "taskId", name, kind, outcome, position, asked_after AS "askedAfter",
           attempt = 0 AND kind <> 'graph' AS "isKept", ${IS_UNDOABLE} AS "isUndoable"
    FROM godmode.steps step WHERE task_id = $1 AND kind NOT IN ('patch', 'model') AND rule IS DISTINCT FROM 'skipped'
      AND NOT ${IS_START_APPROVAL} ORDER BY position`,
};

const UNDONE_CHILDREN = {
  name: 'undone children',
  text: `
    SELECT id, node, state::text = 'succeeded' AS "hadSucceeded" FROM godmode.tasks
    WHERE parent_id = $1 AND step = $2 AND undo_id IS NOT NULL`,
};

const EFFECT_BELOW = {
  name: 'effect below a step',
  text: `
    WITH RECURSIVE below AS (
      SELECT id, state, undo_id FROM godmode.tasks WHERE parent_id = $1 AND step = $2
      UNION ALL SELECT task.id, task.state, task.undo_id FROM godmode.tasks task JOIN below ON task.parent_id = below.id)
    SELECT id, step.name FROM below LEFT JOIN godmode.steps step ON step.task_id = id AND outcome = 'succeeded'
      AND kind = ANY ($3) AND NOT ${IS_UNDOABLE}
    WHERE step.name IS NOT NULL OR (state::text = 'succeeded' AND undo_id IS NULL) LIMIT 1`,
};

const forkAdvice = ({ id, tenant }: TaskRow) =>
  `Check what it has done, and then fork it: ${routeFor(tenant, `POST /v1/tasks/${id}/fork`)}. A fork repeats each step that it does not keep, under a new idempotency key, and relies on each one that it keeps.`;

const refuseRepeat = (what: string, top: TaskRow) =>
  new Refusal(
    'conflict',
    `A retry would repeat ${what}, which succeeded and has no undo. ${forkAdvice(top)}`,
  );

async function assertRepeatable(sql: Sql, step: Step, top: TaskRow): Promise<void> {
  const { taskId, name, kind, outcome, isUndoable } = step;
  const where = taskId === top.id ? '' : ` of task ${taskId}`;
  if (EFFECTS.includes(kind) && outcome === 'succeeded' && !isUndoable)
    throw refuseRepeat(`the step "${name}"${where}`, top);
  if (kind !== 'call' && kind !== 'map') return;
  const [effect] = await sql.run<{ id: string; name: string | null }>(EFFECT_BELOW, [taskId, name, EFFECTS]);
  if (!effect) return;
  const part = effect.name === null ? '' : `the step "${effect.name}" of `;
  throw refuseRepeat(`${part}task ${effect.id}, in "${name}"${where}`, top);
}

/** Adds to `rewind` the undone steps of one task, and those that were asked for after the first of them had ended. */
async function planTask(sql: Sql, taskId: string, top: TaskRow, rewind: Rewind): Promise<void> {
  const steps = await sql.run<Step>(STEPS, [taskId]);
  const first = steps.find(({ isUndoable }) => isUndoable)?.position ?? Infinity;
  for (const step of steps) {
    const follows = (step.askedAfter ?? (step.position ?? Number.MAX_SAFE_INTEGER) - 1) >= first;
    if (follows && step.isKept) {
      rewind.kept.push(step);
    } else if (follows || (step.isUndoable && !(await planInPlace(sql, step, top, rewind)))) {
      await assertRepeatable(sql, step, top);
      rewind.dropped.push(step);
    }
  }
}

/** A step whose undone children all failed or were cancelled is reopened, and they are rewound in their turn. */
async function planInPlace(sql: Sql, step: Step, top: TaskRow, rewind: Rewind): Promise<boolean> {
  if (step.kind === 'step') return false;
  type Child = { id: string; node: string | null; hadSucceeded: boolean };
  const children = await sql.run<Child>(UNDONE_CHILDREN, [step.taskId, step.name]);
  const succeeded = children.find(({ hadSucceeded }) => hadSucceeded);
  if (succeeded && step.kind === 'graph') {
    const why = `The node "${succeeded.node ?? ''}" was undone, and later nodes may have used its output.`;
    throw new Refusal('conflict', `${why} ${forkAdvice(top)}`);
  }
  if (succeeded) return false;
  rewind.reopened.push(step);
  for (const { id } of children) await planTask(sql, id, top, rewind);
  return true;
}

/** Throws a `Refusal` if the task may not be retried. It writes nothing. */
export async function planRewind(sql: Sql, top: TaskRow): Promise<Rewind | undefined> {
  const { id, rootId, hasUndo, stepsEnded } = top;
  const [standing] = stepsEnded > 0 ? await sql.run<{ name: string }>(ACTED_ON, [id]) : [];
  if (standing) {
    const why = `The handler ran other steps after "${standing.name}" had failed, so that failure stands.`;
    throw new Refusal('conflict', `${why} ${forkAdvice(top)}`);
  }
  if (!hasUndo) return undefined;
  const [undo] = await sql.run<Pick<TaskRow, 'id' | 'state'>>(UNFINISHED_UNDO, [id, rootId]);
  if (undo) {
    const advice = ['failed', 'cancelled'].includes(undo.state) ? 'Retry that first.' : 'Wait for it.';
    throw new Refusal(
      'conflict',
      `The task can be retried once the undo ${undo.id} has succeeded, and that is ${undo.state}. ${advice}`,
    );
  }
  const rewind: Rewind = { dropped: [], reopened: [], kept: [] };
  await planTask(sql, id, top, rewind);
  return rewind;
}

export async function applyRewind(
  sql: Sql,
  { id, rootId }: TaskRow,
  { dropped, reopened, kept }: Rewind,
): Promise<void> {
  await sql.run(COUNT_UNDONE, [id, rootId]);
  await sql.runFor(DROP_STEPS, dropped);
  await sql.run(DROP_STALE_SIGNALS, [[...new Set([...dropped, ...reopened].map(({ taskId }) => taskId))]]);
  await sql.runFor(REWIND_STEPS, [
    ...reopened.map((step) => ({ ...step, isKept: false })),
    ...kept.map((step) => ({ ...step, isKept: true })),
  ]);
}
