// A task's entries at its gates. These run under its tree's lock. Each change inserts a `gate_checks` row, so that
// the `Gatekeeper` grants the gate in a later transaction.
import { isFinal } from '#protocol';
import { batchStatement, lookUp, type Sql } from '../../../platform/index.js';
import {
  nowPlusMs,
  clearGated,
  clearThreadGate,
  type Gate,
  markGated,
  type QueuedTask,
  type TaskRow,
} from '../../tasks/store/index.js';

type Task = QueuedTask['task'];

/**
 * These gates are held from the first start to the end, and granted strictly in order of arrival. A limit is held for
 * one attempt.
 */
const IS_HELD_TO_END = `kind IN ('thread', 'map')`;

const ENTER = batchStatement<{ task: Task; gate: Gate }>(
  'enter gates',
  {
    task_id: ['uuid', ({ task }) => task.id],
    root_id: ['uuid', ({ task }) => task.rootId],
    priority: ['smallint', ({ task }) => task.priority],
    gate: ['text', ({ gate }) => gate.id],
    kind: ['text', ({ gate }) => gate.kind],
    max: ['int', ({ gate }) => gate.max],
    per_ms: ['float8', ({ gate }) => gate.perMs],
  },
  (given) => `
    WITH entered AS (
      INSERT INTO godmode.gate_entries (task_id, root_id, gate, kind, max, per_ms, rank)
      SELECT task_id, root_id, gate, kind, max, per_ms, CASE WHEN ${IS_HELD_TO_END} THEN 0 ELSE -priority END
      FROM ${given} ORDER BY n
      ON CONFLICT (task_id, gate) WHERE expires_at IS NULL DO NOTHING RETURNING task_id)
    ${markGated('ARRAY(SELECT task_id FROM entered)')}`,
);

const NOT_YET_HELD =
  'FROM godmode.gate_entries other WHERE other.task_id = task.id AND other.expires_at IS NULL AND NOT other.held';
const stageOf = (entry: string) => `CASE ${entry}.kind WHEN 'map' THEN 1 WHEN 'thread' THEN 2 ELSE 3 END`;

// A task waits for one kind of gate after another, so that it never holds a shared one while it waits for its map.
// Nor does one that is postponed take a limit, which the work that it waits for may need.
const ADVANCE = {
  name: 'advance through gates',
  text: `
    WITH waiting AS (
      UPDATE godmode.gate_entries entry
      SET due_at = CASE WHEN ${IS_HELD_TO_END} THEN '-infinity' ELSE greatest(task.run_at, now()) END
      FROM godmode.tasks task
      WHERE task.id = ANY ($1) AND entry.task_id = task.id AND expires_at IS NULL AND due_at IS NULL
        AND (task.postponed_at IS NULL OR ${IS_HELD_TO_END})
        AND NOT EXISTS (SELECT ${NOT_YET_HELD} AND ${stageOf('other')} < ${stageOf('entry')})
      RETURNING gate, due_at),
    checks AS (
      INSERT INTO godmode.gate_checks (gate, due_at) SELECT DISTINCT gate, greatest(due_at, now()) FROM waiting)
    ${clearGated('$1', `postponed_at IS NULL AND NOT EXISTS (SELECT ${NOT_YET_HELD})`)}`,
};

const LEAVE = batchStatement<Task>(
  'leave gates',
  { task_id: ['uuid', ({ id }) => id], has_ended: ['boolean', ({ state }) => isFinal(state)] },
  (given) => `
    WITH gone AS (
      DELETE FROM godmode.gate_entries entry USING ${given}
      WHERE entry.task_id = given.task_id AND expires_at IS NULL AND (has_ended OR NOT ${IS_HELD_TO_END}) RETURNING gate)
    INSERT INTO godmode.gate_checks (gate) SELECT DISTINCT gate FROM gone`,
);

interface Handover {
  from: Task;
  to: Task;
}

const PASS_THREADS = batchStatement<Handover>(
  'pass threads on',
  { from_id: ['uuid', ({ from }) => from.id], to_id: ['uuid', ({ to }) => to.id] },
  (given) => `
    UPDATE godmode.gate_entries entry SET task_id = to_id, root_id = to_id FROM ${given}
    WHERE entry.task_id = from_id AND expires_at IS NULL AND kind = 'thread' AND held`,
);

const DROP_THREADS = {
  name: 'drop threads',
  text: `
    WITH gone AS (
      DELETE FROM godmode.gate_entries WHERE task_id = ANY ($1) AND expires_at IS NULL AND kind = 'thread' RETURNING gate),
    checks AS (INSERT INTO godmode.gate_checks (gate) SELECT DISTINCT gate FROM gone)
    ${clearThreadGate('$1')}`,
};

/**
 * Part of the statement that starts tasks, given a table of their rows. A place in a rate's period is timed from the
 * start, so tasks that were admitted earlier cannot start in a burst.
 */
export const countAgainstRates = (started: string) => `
  rate_entries AS (
    UPDATE godmode.gate_entries entry SET expires_at = ${nowPlusMs('per_ms')} FROM ${started} task
    WHERE task.gates IS NOT NULL AND ${lookUp('entry.task_id', 'task.id')} AND expires_at IS NULL AND per_ms IS NOT NULL
    RETURNING gate, expires_at),
  checks AS (INSERT INTO godmode.gate_checks (gate, due_at) SELECT DISTINCT gate, expires_at FROM rate_entries)`;

/** Where these functions note what is left to do after the commit. */
interface GateChanges {
  ready: QueuedTask[];
  touchedGates: boolean;
}

/** Makes ready those of the tasks that now hold all their gates. */
export async function advanceThroughGates(sql: Sql, changes: GateChanges, taskIds: string[]): Promise<void> {
  if (taskIds.length === 0) return;
  const rows = await sql.run<TaskRow & { dueInMs: number }>(ADVANCE, [taskIds]);
  const byId = new Map(rows.map((row) => [row.id, row]));
  for (const task of taskIds.flatMap((id) => byId.get(id) ?? []))
    changes.ready.push({ task, dueInMs: task.dueInMs });
  changes.touchedGates = true;
}

/** Gives the ids of the tasks that must now wait for a gate. */
export async function enterGates(sql: Sql, changes: GateChanges, tasks: Task[]): Promise<Set<string>> {
  const entries = tasks.flatMap((task) => task.gates?.map((gate) => ({ task, gate })) ?? []);
  const gated = (await sql.runFor<(typeof entries)[number], { id: string }>(ENTER, entries)).map(
    ({ id }) => id,
  );
  await advanceThroughGates(sql, changes, gated);
  return new Set(gated);
}

/** Releases the gates of tasks that have just moved: all of them if the task has ended, otherwise its limits. */
export async function leaveGates(sql: Sql, changes: GateChanges, tasks: Task[]): Promise<void> {
  const leaving = tasks.filter(({ gates }) => gates);
  await sql.runFor(LEAVE, leaving);
  changes.touchedGates ||= leaving.length > 0;
}

/** Gives each new root the thread that a task holds, so that no other task comes between. Call it before inserting them. */
export async function passThreads(sql: Sql, handovers: Handover[]): Promise<void> {
  await sql.runFor(
    PASS_THREADS,
    handovers.filter(({ from }) => from.gates),
  );
}

/** Takes live tasks out of their threads for good. */
export async function dropThreads(sql: Sql, changes: GateChanges, tasks: Task[]): Promise<void> {
  const ids = tasks.map(({ id }) => id);
  await sql.run(DROP_THREADS, [ids]);
  await advanceThroughGates(sql, changes, ids);
}
