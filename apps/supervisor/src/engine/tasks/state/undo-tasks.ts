// A task that does not succeed is undone by another task. That one is a root, or is a child of the undo of its parent.
import { SpanKind } from '@opentelemetry/api';
import { GRAPH_AGENT, TASK_DEFAULTS } from '#protocol';
import { openSpan, queueSpan } from '#telemetry';
import { newId, type Sql } from '../../../platform/index.js';
import { passThreads } from '../../gates/store/index.js';
import { OPEN_STEPS } from '../../steps/store/index.js';
import {
  type Gate,
  LINK_UNDOS,
  makeChildOf,
  mapGate,
  type NewTask,
  TASK_COLUMNS,
  type TaskRow,
  UNSTARTED,
} from '../store/index.js';
import { failedWith, type StepResult } from './step-results.js';

/** The part of a tree's transaction that is needed here. */
interface Transaction {
  sql: Sql;
  insert(newTasks: NewTask[]): Promise<void>;
}

export interface NewUndo extends NewTask {
  origin: TaskRow;
}

const CHILDREN_TO_UNDO = {
  name: 'children to undo',
  text: `
    SELECT ${TASK_COLUMNS} FROM godmode.tasks task
    WHERE parent_id = $1 AND ($2::text IS NULL OR step = $2) AND has_undo AND undo_id IS NULL
    ORDER BY finished_at DESC, step_index DESC`,
};

const FAILED_UNDO_OF_CHILD = {
  name: 'failed undo of a child',
  text: `
    SELECT undo.id, child.id AS "childId" FROM godmode.tasks child JOIN godmode.tasks undo ON undo.id = child.undo_id
    WHERE child.parent_id = $1 AND child.step = $2 AND undo.state::text <> 'succeeded' LIMIT 1`,
};

/** A child that ended by itself has an undo of its own. If that did not succeed, its parent's stops in the child's place. */
export async function failureOfChildUndo(
  sql: Sql,
  parent: TaskRow,
  step: string,
): Promise<StepResult | undefined> {
  const [undo] = await sql.run<{ id: string; childId: string }>(FAILED_UNDO_OF_CHILD, [parent.undoes, step]);
  if (!undo) return undefined;
  const message = `The child task ${undo.childId} is not undone. Retry its undo, ${undo.id}, and then this one.`;
  return failedWith({ taskCode: 'child_failed', message });
}

/** It has no deadline or budget, and gets at least the default time and retries, since those may be why its origin failed. */
function undoOf(origin: TaskRow, parentSpan: string, mapGateOf?: (own?: Gate) => Gate | undefined): NewUndo {
  const id = newId();
  const { tenant, agent, mode, cluster, version, labels, subject, priority, backoffMs } = origin;
  const span = openSpan(queueSpan('send', { id, agent, tenant }), SpanKind.PRODUCER, parentSpan);
  const gates = [
    mapGateOf?.(origin.gates?.find(({ kind }) => kind === 'map')) ?? [],
    origin.gates?.filter(({ kind }) => kind !== 'map') ?? [],
  ].flat();
  const task = {
    ...UNSTARTED,
    ...{ id, rootId: id, tenant, agent, mode, cluster, version, labels, subject, priority, backoffMs },
    handler: 'undo' as const,
    undoes: origin.id,
    routing: `It undoes task ${origin.id}.`,
    traceparent: span.traceparent,
    gates: gates.length > 0 ? gates : null,
    maxAttempts: Math.max(origin.maxAttempts, TASK_DEFAULTS.attempts),
    timeoutMs: Math.max(origin.timeoutMs, TASK_DEFAULTS.timeoutMs),
    deadlineMs: null,
  };
  return { origin, task, span, input: JSON.stringify({ taskId: origin.id }), delayMs: 0, budget: null };
}

/** The undos of the children of one of the origin's steps, last first. A child that ended by itself has its own already. */
export async function planChildUndos(sql: Sql, parent: NewTask['task'], step: string): Promise<NewUndo[]> {
  const isGraph = parent.agent === GRAPH_AGENT;
  const children = await sql.run<TaskRow>(CHILDREN_TO_UNDO, [parent.undoes, isGraph ? null : step]);
  // A graph's nodes may depend on each other, so they are undone one at a time.
  const gateOf = (own?: Gate) => (isGraph || own ? mapGate(parent.id, step, own?.max ?? 1) : undefined);
  return children.map((child, index) => {
    const undo = undoOf(child, parent.traceparent, gateOf);
    makeChildOf(undo, parent, step, index);
    undo.task.node = child.node;
    return undo;
  });
}

export async function insertUndos(tx: Transaction, undos: NewUndo[]): Promise<void> {
  await tx.insert(undos);
  await tx.sql.runFor(LINK_UNDOS, undos);
  for (const { origin, task } of undos) origin.undoId = task.id;
}

/** A graph has no worker, so its undo is a graph too. */
async function startGraphUndo(tx: Transaction, undo: NewUndo): Promise<void> {
  const step = { taskId: undo.task.id, name: 'graph', kind: 'graph', attempt: 0 } as const;
  const nodes = await planChildUndos(tx.sql, undo.task, step.name);
  if (nodes.length === 0) return;
  undo.task.state = 'waiting';
  await insertUndos(tx, [undo]);
  await tx.sql.runFor(OPEN_STEPS, [{ ...step, children: nodes.length }]);
  await insertUndos(tx, nodes);
}

/** For tasks that have just ended, before they leave their gates, so that each undo keeps its origin's thread. */
export async function startUndos(tx: Transaction, origins: TaskRow[]): Promise<void> {
  if (origins.length === 0) return;
  const undos = origins.map((origin) => undoOf(origin, origin.traceparent));
  await passThreads(
    tx.sql,
    undos.map(({ origin, task }) => ({ from: origin, to: task })),
  );
  await insertUndos(
    tx,
    undos.filter(({ task }) => task.agent !== GRAPH_AGENT),
  );
  for (const undo of undos.filter(({ task }) => task.agent === GRAPH_AGENT)) await startGraphUndo(tx, undo);
}
