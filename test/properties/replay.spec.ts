import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { programs, runProgram } from './replay/programs.js';
import { FakeSupervisor } from './replay/fake-supervisor.js';
import { seed } from './seed.js';

const RUNS = { seed, numRuns: 300 };
/** More than the steps of the largest program. */
const MOST_STEPS = 40;

// With few turns between moves, steps end and crashes fall in the middle of a replay.
const moves = fc.array(
  fc.record({ choice: fc.nat(20), turns: fc.nat(6), crashes: fc.constantFrom(false, false, false, true) }),
  { maxLength: 40, size: 'max' },
);

/** Enough turns to replay all that is stored. */
const settle = (supervisor) => supervisor.passTurns(2 * supervisor.ended.length + 6);

async function play(program, script, whenSettled = () => {}) {
  const supervisor = new FakeSupervisor(program);
  supervisor.start();
  for (const { choice, turns, crashes } of script) {
    await supervisor.passTurns(turns);
    if (supervisor.outcome) break;
    if (crashes) supervisor.crash();
    else supervisor.endOne(choice);
  }
  for (let round = 0; round < MOST_STEPS; round++) {
    await settle(supervisor);
    if (supervisor.outcome) break;
    whenSettled(supervisor);
    supervisor.endOne(script[round]?.choice ?? 0);
  }
  return supervisor;
}

/** The path of the same code on plain promises, with no crash and no parking, if they end in this order. */
async function plainPath(program, ended) {
  const asked = new Map();
  const ask = (_, name) => new Promise((resolve, reject) => asked.set(name, { resolve, reject }));
  let path;
  void runProgram(program, ask, []).then((whole) => (path = whole));
  for (const { name, kind, outcome, result } of ended) {
    const value = JSON.parse(result);
    if (outcome === 'failed') asked.get(name).reject(new Error(value.message));
    else asked.get(name).resolve(kind === 'signal' ? value.value : value);
    await nextTurn();
  }
  return path;
}

test('every attempt takes the path of plain promises, with the same race winners, and repeats no step', async () => {
  let replays = 0;
  const property = fc.asyncProperty(programs, moves, async (program, script) => {
    const { outcome, ended, paths, repeats } = await play(program, script);
    expect(outcome).toMatchObject({ kind: 'succeeded' });
    expect(repeats).toEqual([]);

    const expected = await plainPath(program, ended);
    expect(JSON.parse(outcome.output)).toEqual(expected);
    for (const path of paths) expect(path).toEqual(expected.slice(0, path.length));
    replays += paths.length - 1;
  });
  await fc.assert(property, RUNS);
  expect(replays).toBeGreaterThan(RUNS.numRuns);
});

test('a handler that can only wait gives up its slot', async () => {
  const property = fc.asyncProperty(programs, moves, async (program, script) => {
    const { outcome } = await play(program, script, (supervisor) => {
      expect(supervisor.isRunning).toBe(supervisor.hasStepsInFlight);
    });
    expect(outcome).toMatchObject({ kind: 'succeeded' });
  });
  await fc.assert(property, RUNS);
});
