import fc from 'fast-check';
import { retryDelay } from '#util/backoff';
import { TASK_STATES } from '#protocol';
import { canMove, moveAfter, MOVES } from '../../apps/supervisor/src/engine/tasks/state/moves.js';
import { seed } from './seed.js';

const RUNS = { seed, numRuns: 1000 };
const HOUR_MS = 3_600_000;
const FINAL = ['succeeded', 'failed', 'cancelled'];

// Written out from the design, so that a change to the table has to be made on purpose.
const LEGAL = {
  queued: ['running', 'failed', 'cancelled'],
  running: ['queued', 'waiting', ...FINAL],
  waiting: ['queued', ...FINAL],
  succeeded: [],
  failed: ['queued', 'waiting'],
  cancelled: ['queued', 'waiting'],
};

const error = { code: 'agent_error', message: 'No.' };
const failure = { kind: 'failed', error, retryable: true };
const loss = { kind: 'lost', message: 'Gone.' };

const counted = fc.constantFrom(failure, loss);
const harmless = fc.constantFrom(
  { kind: 'parked', seen: 0, waits: [] },
  { kind: 'released', message: 'Draining.' },
  { ...loss, isBystander: true },
);
const decisive = fc.constantFrom({ kind: 'succeeded', output: '1' }, { ...failure, retryable: false });
const anyOutcome = fc.oneof({ arbitrary: counted, weight: 20 }, { arbitrary: harmless, weight: 8 }, decisive);

const settings = fc.record({ maxAttempts: fc.integer({ min: 1, max: 25 }), backoffMs: fc.nat(2 * HOUR_MS) });
const runOf = (outcome) => fc.array(outcome, { maxLength: 80, size: 'max' });
const lossesAllowed = ({ maxAttempts }) => Math.max(10, maxAttempts + 1);

/** Gives a new task one attempt for each outcome, until it ends. */
function live(given, outcomes) {
  const task = { ...given, state: 'queued', stepsEnded: 0, failures: 0, losses: 0 };
  const moves = [];
  function apply({ name, failures = task.failures, losses = task.losses }) {
    moves.push({ name, from: task.state });
    Object.assign(task, { state: MOVES[name].to, failures, losses });
  }

  const used = [];
  for (const outcome of outcomes) {
    if (FINAL.includes(task.state)) break;
    if (task.state === 'waiting') apply({ name: 'wake' });
    apply({ name: 'start' });
    apply(moveAfter(task, outcome));
    used.push(outcome);
  }
  return { task, moves, used };
}

test('the table has the moves of the design, and only a retry leaves a final state', () => {
  for (const state of TASK_STATES) {
    const names = Object.keys(MOVES).filter((name) => canMove(name, state));
    expect(new Set(names.map((name) => MOVES[name].to))).toEqual(new Set(LEGAL[state]));
    if (FINAL.includes(state)) expect(names.filter((name) => !name.startsWith('reopen'))).toEqual([]);
  }
});

test('any run of outcomes makes only legal moves', () => {
  const property = fc.property(settings, runOf(anyOutcome), (given, outcomes) => {
    const { moves } = live(given, outcomes);
    expect(moves.filter(({ name, from }) => !canMove(name, from))).toEqual([]);
  });
  fc.assert(property, RUNS);
});

test('failures and losses are counted apart, and a task fails exactly when one allowance is spent', () => {
  const property = fc.property(settings, runOf(fc.oneof(counted, harmless)), (given, outcomes) => {
    const { task, used } = live(given, outcomes);
    expect(task.failures).toBe(used.filter((outcome) => outcome === failure).length);
    expect(task.losses).toBe(used.filter((outcome) => outcome === loss).length);
    expect(task.failures).toBeLessThanOrEqual(given.maxAttempts);
    expect(task.losses).toBeLessThanOrEqual(lossesAllowed(given));
    const isSpent = task.failures === given.maxAttempts || task.losses === lossesAllowed(given);
    expect(task.state === 'failed').toBe(isSpent);
  });
  fc.assert(property, RUNS);
});

test('every run of failures and losses ends, whatever comes between them', () => {
  const rounds = fc.infiniteStream(fc.tuple(fc.array(harmless, { maxLength: 2 }), counted));
  const property = fc.property(settings, rounds, (given, stream) => {
    const most = given.maxAttempts + lossesAllowed(given) - 1;
    expect(live(given, [...stream.take(most)].flat(2)).task.state).toBe('failed');
  });
  fc.assert(property, RUNS);
});

test('a success or a fatal error ends the task at once', () => {
  const property = fc.property(settings, runOf(harmless), decisive, (given, before, last) => {
    const { task, used } = live(given, [...before, last, failure]);
    expect([task.state, used.at(-1)]).toEqual([last.kind, last]);
  });
  fc.assert(property, RUNS);
});

test('backoff is never less than was asked, never shrinks, and has a ceiling', () => {
  const jitter = fc.double({ min: 0, max: 1, noNaN: true });
  const failures = fc.integer({ min: 1, max: 1000 });
  const property = fc.property(settings, failures, jitter, ({ backoffMs }, count, random) => {
    const delay = retryDelay(count, backoffMs, () => random);
    expect(delay).toBeGreaterThanOrEqual(backoffMs);
    expect(delay).toBeLessThanOrEqual(retryDelay(count + 1, backoffMs, () => random));
    expect(delay).toBeLessThanOrEqual(Math.ceil(1.5 * Math.max(HOUR_MS, backoffMs)));
  });
  fc.assert(property, RUNS);
});
