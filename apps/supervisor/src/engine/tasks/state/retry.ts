// A manual retry, of roots and of children. Their trees must be locked.
import { Refusal } from '#protocol';
import { groupBy } from '#util/group-by';
import type { Sql } from '../../../platform/index.js';
import type { StepRef } from '../../steps/store/index.js';
import { MARK_RETRIED_ALONE, type TaskRow } from '../store/index.js';
import { countDown } from './children.js';
import { reopen } from './reopen.js';
import { type PathTask, refuseUndone, type RetryPath, RetryPaths } from './retry-paths.js';
import { leftAmong, type Sibling, unsuccessfulChildrenOf } from './retry-siblings.js';
import { applyRewind, planRewind, type Rewind } from './rewind.js';
import type { TreeTransaction } from './tree-transaction.js';

export interface RetryPlan {
  /** One for each task that is retried. */
  paths: RetryPath[];
  rewinds: Map<PathTask, Rewind | undefined>;
  siblings: Sibling[];
  /** The ids of the siblings that stay as they are. */
  left: Set<string>;
}

type Child = Pick<TaskRow, 'id' | 'rootId' | 'parentId' | 'step'>;
type OnRefused = (refusal: Refusal) => void;

const stepOf = ({ parentId, step }: Child): StepRef => ({ taskId: parentId ?? '', name: step ?? '' });
const keyOf = ({ taskId, name }: StepRef) => taskId + name;
const stepKeyOf = (child: Child) => keyOf(stepOf(child));
const tasksOn = (paths: RetryPath[]) => [...new Set(paths.flatMap(({ tasks }) => tasks))];

async function unlessRefused(onRefused: OnRefused, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'conflict') throw error;
    onRefused(error);
  }
}

/** The siblings that the paths affect: those in a step that is reopened only for them, and those in a graph. */
function siblingsOn(sql: Sql, paths: RetryPath[]): Promise<Sibling[]> {
  const asked = new Set(paths.map(({ tasks }) => tasks[0].id));
  const tops = new Set(paths.map(({ top }) => top));
  const children = tasksOn(paths).filter((task) =>
    tops.has(task) ? task.stepKind === 'graph' : !asked.has(task.parentId ?? ''),
  );
  return unsuccessfulChildrenOf(
    sql,
    [...groupBy(children, stepKeyOf).values()].map(([child]) => stepOf(child)),
  );
}

/** Leaves out the nodes that could never start. */
async function withSiblings(
  sql: Sql,
  paths: RetryPath[],
  onRefused: OnRefused,
): Promise<Omit<RetryPlan, 'rewinds'>> {
  const siblings = await siblingsOn(sql, paths);
  const left = leftAmong(siblings, new Set(tasksOn(paths).map(({ id }) => id)));
  const unblocked = paths.filter(({ tasks }) => !tasks.some(({ id }) => left.has(id)));
  if (unblocked.length === paths.length) return { paths, siblings, left };
  onRefused(new Refusal('conflict', 'It comes after a node that did not succeed. Retry that one.'));
  return withSiblings(sql, unblocked, onRefused);
}

/** A child whose step would be dropped from the record is never waited for again. */
async function rewindOf(sql: Sql, top: PathTask, paths: RetryPath[]): Promise<Rewind | undefined> {
  const rewind = top.hasUndo || top.hasStandingFailure ? await planRewind(sql, top) : undefined;
  if (!rewind || paths.some(({ tasks }) => tasks[0] === top)) return rewind;
  const dropped = new Set(rewind.dropped.map(keyOf));
  if (tasksOn(paths).some((task) => dropped.has(stepKeyOf(task)))) throw refuseUndone(top);
  return rewind;
}

/** It writes nothing. `onRefused` is told why a task may not be retried, and the others still are. */
export async function planRetry(sql: Sql, tasks: TaskRow[], onRefused: OnRefused): Promise<RetryPlan> {
  const known = await RetryPaths.read(sql, tasks);
  const paths: RetryPath[] = [];
  for (const task of tasks) await unlessRefused(onRefused, () => paths.push(known.of(task)));

  // Outermost first, since nothing runs alone below a task that is reopened.
  paths.sort((a, b) => a.top.ancestors.length - b.top.ancestors.length);
  const rewinds: RetryPlan['rewinds'] = new Map();
  for (const [top, own] of groupBy(paths, (path) => path.top)) {
    if (known.ancestorsOf(top).some((ancestor) => rewinds.has(ancestor))) continue;
    await unlessRefused(onRefused, async () => rewinds.set(top, await rewindOf(sql, top, own)));
  }
  const allowed = paths.filter(({ top }) => rewinds.has(top));
  return { ...(await withSiblings(sql, allowed, onRefused)), rewinds };
}

export async function applyRetry(
  tx: TreeTransaction,
  { paths, rewinds, siblings, left }: RetryPlan,
): Promise<void> {
  const tops = [...new Set(paths.map(({ top }) => top))];
  for (const top of tops) {
    const rewind = rewinds.get(top);
    if (rewind) await applyRewind(tx.sql, top, rewind);
  }
  const alone = paths.filter(({ isAlone }) => isAlone).map(({ top }) => top.id);
  if (alone.length > 0) await tx.sql.run(MARK_RETRIED_ALONE, [alone]);

  // A step that is still open counts its children up again, with the nodes that come after them.
  const openSteps = new Set(tops.filter(({ isAwaited }) => isAwaited).map(stepKeyOf));
  const isAwaited = (child: Child) => openSteps.has(stepKeyOf(child));
  const later = siblings.filter((sibling) => isAwaited(sibling) && !left.has(sibling.id));
  const reopened = new Map([...tops, ...later].map((task): [string, Child] => [task.id, task]));
  await countDown(
    tx,
    [...groupBy([...reopened.values()].filter(isAwaited), stepKeyOf).values()].map((children) => ({
      ...stepOf(children[0]),
      rootId: children[0].rootId,
      count: -children.length,
    })),
  );
  await reopen(tx, [...reopened.keys()], left);
}
