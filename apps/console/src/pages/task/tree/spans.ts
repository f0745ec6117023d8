// A tree of tasks as the rows of a waterfall. Times are milliseconds, and what has not ended ends at Infinity.
import type { MoveEvent, TimelineStep, TimelineTask } from '#protocol';
import { groupBy } from '#util/group-by';

export type Phase = 'queued' | 'running' | 'waiting';

export interface Interval {
  start: number;
  end: number;
}

export interface Segment extends Interval {
  phase: Phase;
  /** For one that is running: which attempt it is, and whether that failed. */
  attempt?: number;
  hasFailed?: boolean;
}

/** A task, or one of its steps. */
export interface Span extends Interval {
  key: string;
  task: TimelineTask;
  step?: TimelineStep;
  segments: Segment[];
  depth: number;
  parent?: Span;
  children: Span[];
}

export const keyOf = (taskId: string, step?: string): string =>
  step === undefined ? taskId : `${taskId}/${step}`;

const PHASE_AFTER: Partial<Record<MoveEvent, Phase>> = {
  queued: 'queued',
  retrying: 'queued',
  started: 'running',
  waiting: 'waiting',
};

function segmentsOf({ moves }: TimelineTask): Segment[] {
  let attempt = 0;
  return moves.flatMap(({ type, at }, index): Segment[] => {
    const [phase, next] = [PHASE_AFTER[type], moves[index + 1]];
    if (!phase) return [];
    const segment = { phase, start: Date.parse(at), end: next ? Date.parse(next.at) : Infinity };
    if (phase !== 'running') return [segment];
    return [
      { ...segment, attempt: ++attempt, hasFailed: next?.type === 'retrying' || next?.type === 'failed' },
    ];
  });
}

type Children = ReadonlyMap<string | null, TimelineTask[]>;

function stepSpan(parent: Span, step: TimelineStep): Span {
  const { task, depth } = parent;
  // A step that a fork inherited took no time in this task.
  const isInherited = step.attempt === 0 && step.finishedAt !== null;
  const start = isInherited ? parent.start : Math.max(parent.start, Date.parse(step.startedAt));
  const end = isInherited ? start : Math.max(start, step.finishedAt ? Date.parse(step.finishedAt) : Infinity);
  const phase = step.kind === 'step' || step.kind === 'model' ? 'running' : 'waiting';
  const segments: Segment[] = [{ phase, start, end, hasFailed: step.state === 'failed' }];
  return {
    key: keyOf(task.id, step.name),
    task,
    step,
    start,
    end,
    segments,
    depth: depth + 1,
    parent,
    children: [],
  };
}

function childSpans(span: Span, children: Children): Span[] {
  const { task } = span;
  const byStep = groupBy(children.get(task.id) ?? [], ({ step, node }) => (node === undefined ? step : null));
  const spans: Span[] = [];
  for (const step of task.steps) {
    const made = byStep.get(step.name) ?? [];
    // A call is shown as its child, and a graph as its nodes.
    if (step.kind === 'graph' || (step.kind === 'call' && made.length > 0)) continue;
    const own = stepSpan(span, step);
    own.children = made
      .toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0))
      .map((child) => taskSpan(child, children, own));
    byStep.delete(step.name);
    spans.push(own);
  }
  const direct = [...byStep.values()].flat().map((child) => taskSpan(child, children, span));
  return [...spans, ...direct].sort((a, b) => a.start - b.start);
}

function taskSpan(task: TimelineTask, children: Children, parent?: Span): Span {
  const segments = segmentsOf(task);
  const start = task.moves[0] ? Date.parse(task.moves[0].at) : (parent?.start ?? 0);
  const end = segments.at(-1)?.end ?? start;
  const depth = parent ? parent.depth + 1 : 0;
  const span: Span = { key: task.id, task, start, end, segments, depth, parent, children: [] };
  span.children = childSpans(span, children);
  return span;
}

/** Each span before those below it. The first is that of `top`. */
export function spansOf(top: TimelineTask, tasks: Iterable<TimelineTask>): [Span, ...Span[]] {
  const root = taskSpan(
    top,
    groupBy(tasks, ({ parentId }) => parentId),
  );
  const spans: [Span, ...Span[]] = [root];
  function addBelow({ children }: Span) {
    for (const child of children) {
      spans.push(child);
      addBelow(child);
    }
  }
  addBelow(root);
  return spans;
}

export const lengthOf = ({ start, end }: Interval, now: number): number =>
  Math.max(0, (end === Infinity ? now : end) - start);
