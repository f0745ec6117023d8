import type { Timeline, TimelineTask } from '#protocol';

/** The timeline's responses so far, merged. */
export interface Tree {
  /** Parents first. Each has all its moves and steps. */
  tasks: ReadonlyMap<string, TimelineTask>;
  cursor: string;
  traceUrl: string | null;
  /** How far the supervisor's clock is ahead of the browser's. */
  clockAheadMs: number;
}

function mergeTask(before: TimelineTask | undefined, since: TimelineTask): TimelineTask {
  if (!before) return since;
  // Every step that is still open is sent again. One that is not has ended, or a retry has dropped it.
  const ended = before.steps.filter(({ finishedAt }) => finishedAt !== null);
  const steps = new Map([...ended, ...since.steps].map((step) => [step.name, step]));
  return { ...since, moves: [...before.moves, ...since.moves], steps: [...steps.values()] };
}

export function mergeTimeline(
  tree: Tree | undefined,
  { tasks: touched, cursor, traceUrl, now }: Timeline,
): Tree {
  if (tree && touched.length === 0) return { ...tree, cursor };
  const tasks = new Map(tree?.tasks);
  for (const task of touched) tasks.set(task.id, mergeTask(tasks.get(task.id), task));
  // Latency makes each response's clock look behind, so the largest offset is the most accurate.
  const clockAheadMs = Math.max(tree?.clockAheadMs ?? -Infinity, Date.parse(now) - Date.now());
  return { tasks, cursor, traceUrl, clockAheadMs };
}
