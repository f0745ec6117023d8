import { outlineOf } from './outline.js';
import { scaleOf, ticksOf } from './time-scale.js';
import { mergeTimeline } from './tree.js';

const HOUR = 3_600_000;
const iso = (ms) => new Date(ms).toISOString();

/** `moves` is written as "queued 0, started 100". */
function task(id, moves, rest = {}) {
  const parsed = moves.split(', ').map((move) => move.split(' '));
  const last = parsed.at(-1)[0];
  return {
    id,
    parentId: id === 'top' ? null : 'top',
    state: last === 'started' ? 'running' : last,
    step: null,
    steps: [],
    moves: parsed.map(([type, ms]) => ({ type, at: iso(Number(ms)) })),
    ...rest,
  };
}

function step(name, start, end, rest = {}) {
  const ending =
    end === undefined ? { state: 'waiting', finishedAt: null } : { state: 'succeeded', finishedAt: iso(end) };
  return { name, kind: 'step', attempt: 1, startedAt: iso(start), ...ending, ...rest };
}

const answer = (...tasks) => ({ tasks, cursor: '1', now: iso(0), traceUrl: null });
const outline = (...tasks) => outlineOf('top', mergeTimeline(undefined, answer(...tasks)).tasks);
const criticalIn = ({ spans, critical }) => spans.filter((span) => critical.has(span)).map(({ key }) => key);

test("a task's time is cut into queued, running and waiting, with its attempts", () => {
  const moves =
    'queued 0, started 10, retrying 30, started 50, waiting 60, cancelled 90, queued 500, started 510';
  expect(outline(task('top', moves)).top.segments).toEqual([
    { phase: 'queued', start: 0, end: 10 },
    { phase: 'running', start: 10, end: 30, attempt: 1, hasFailed: true },
    { phase: 'queued', start: 30, end: 50 },
    { phase: 'running', start: 50, end: 60, attempt: 2, hasFailed: false },
    { phase: 'waiting', start: 60, end: 90 },
    { phase: 'queued', start: 500, end: 510 },
    { phase: 'running', start: 510, end: Infinity, attempt: 3, hasFailed: false },
  ]);
});

test('a later answer adds its moves, and ends or drops the steps that were open', () => {
  const steps = [step('done', 0, 5), step('ends', 5), step('dropped', 5)];
  const first = mergeTimeline(undefined, answer(task('top', 'queued 0', { steps })));
  const { tasks } = mergeTimeline(first, answer(task('top', 'started 9', { steps: [step('ends', 5, 9)] })));
  expect(tasks.get('top')).toEqual(
    task('top', 'queued 0, started 9', { steps: [step('done', 0, 5), step('ends', 5, 9)] }),
  );
});

test("the critical path has the steps in a row, a map's slowest child, and nothing that ran beside them", () => {
  const steps = [
    step('first', 0, 1005),
    step('beside', 100, 400),
    step('all', 1000, 5000, { kind: 'map' }),
    step('loser', 1000, 6000, { kind: 'sleep', state: 'abandoned' }),
    step('last', 5000, 5900),
  ];
  const tree = outline(
    task('top', 'started 0, succeeded 6000', { steps }),
    task('slow', 'queued 1000, succeeded 5000', { step: 'all', index: 0 }),
    task('instant', 'queued 1000, succeeded 1001', { step: 'all', index: 1 }),
  );
  expect(criticalIn(tree)).toEqual(['top', 'top/first', 'top/all', 'slow', 'top/last']);
});

test("a graph's critical path follows its edges, and what holds it up is the node that needs a person", () => {
  const node = (id, moves, after, rest) => task(id, moves, { node: id, after, ...rest });
  const tree = outline(
    task('top', 'waiting 0', { steps: [step('nodes', 0, undefined, { kind: 'graph' })] }),
    node('quick', 'queued 0, succeeded 100', []),
    node('slow', 'queued 0, succeeded 900', []),
    node('aside', 'queued 0, succeeded 950', []),
    node('later', 'waiting 0', ['asks']),
    node('asks', 'waiting 0', ['quick', 'slow'], {
      steps: [step('ok', 900, undefined, { kind: 'approval' })],
    }),
  );
  expect(criticalIn(tree)).toEqual(['top', 'slow', 'later', 'asks', 'asks/ok']);
  expect(tree.blocker.key).toBe('asks');
});

test('hours of waiting are folded, so that the seconds around them keep most of the width', () => {
  const { top, idle } = outline(
    task('top', `started 0, waiting 2000, started ${5 * HOUR}, succeeded ${5 * HOUR + 2000}`),
  );
  const scale = scaleOf(top, idle);
  const places = [0, 2000, 5 * HOUR, Infinity].map((time) => Math.round(scale.placeOf(time) * 1000));
  expect(places).toEqual([0, 455, 545, 1000]);
  expect(ticksOf(scale, 0.2).map(({ label }) => label)).toEqual(['0', '1s', '+0', '+1s']);
});

test('a task that has never run is not folded, and one that took no time has no ticks', () => {
  const { idle } = outline(task('top', 'queued 0'));
  expect(scaleOf({ start: 0, end: HOUR }, idle).placeOf(HOUR / 2)).toBeCloseTo(0.5);
  expect(ticksOf(scaleOf({ start: 0, end: 0 }, []), 0.1)).toEqual([]);
});
