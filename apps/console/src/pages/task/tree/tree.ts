import type { Timeline, TimelineTask } from '#protocol';

/** All that the answers of a timeline have said so far. */
export interface Tree {
  /** Parents first. Each has all its moves and steps. */
  tasks: ReadonlyMap<string, TimelineTask>;
  cursor: string;
  traceUrl: string | null;
  /** How far the supervisor's clock is ahead of the browser's. */
  clockAheadMs: number;
}

function continued(before: TimelineTask | undefined, since: TimelineTask): TimelineTask {
  if (!before) return since;
  // Every step that is still open is sent again. One that is not has ended, or a retry has dropped it.
  const ended = before.steps.filter(({ finishedAt }) => finishedAt !== null);
  const steps = new Map([...ended, ...since.steps].map((step) => [step.name, step]));
  return { ...since, moves: [...before.moves, ...since.moves], steps: [...steps.values()] };
}

export function grow(tree: Tree | undefined, { tasks: touched, cursor, traceUrl, now }: Timeline): Tree {
  if (tree && touched.length === 0) return { ...tree, cursor };
  const tasks = new Map(tree?.tasks);
  for (const task of touched) tasks.set(task.id, continued(tasks.get(task.id), task));
  // An answer seems older than it is by the time that it took, so the quickest is the truest.
  const clockAheadMs = Math.max(tree?.clockAheadMs ?? -Infinity, Date.parse(now) - Date.now());
  return { tasks, cursor, traceUrl, clockAheadMs };
}
