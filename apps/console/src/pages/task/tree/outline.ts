import type { TimelineTask } from '#protocol';
import { criticalPath } from './critical-path.js';
import { type Interval, type Span, spansOf } from './spans.js';
import { idleTimes } from './time-scale.js';

/** What the views of a tree are drawn from. */
export interface Outline {
  top: Span;
  spans: Span[];
  byKey: ReadonlyMap<string, Span>;
  critical: ReadonlySet<Span>;
  idle: Interval[];
  /** The task that is blocking the tree, or else the top one. */
  blocker: Span;
}

const NEEDS_A_PERSON = new Set(['approval', 'budget', 'signal']);

function blockerAmong(spans: Span[]): Span | undefined {
  const tasks = spans.filter(({ step }) => !step);
  const asking = tasks.find(({ task: { state, steps } }) => {
    return (
      state === 'waiting' && steps.some(({ kind, finishedAt }) => !finishedAt && NEEDS_A_PERSON.has(kind))
    );
  });
  if (asking ?? tasks.some(({ task }) => task.state === 'running')) return asking;
  return tasks.find(({ task }) => task.state === 'queued');
}

export function outlineOf(id: string, tasks: ReadonlyMap<string, TimelineTask>): Outline | undefined {
  const task = tasks.get(id);
  if (!task) return undefined;
  const spans = spansOf(task, tasks.values());
  const [top] = spans;
  return {
    top,
    spans,
    byKey: new Map(spans.map((span) => [span.key, span])),
    critical: criticalPath(top),
    idle: idleTimes(spans),
    blocker: blockerAmong(spans) ?? top,
  };
}
