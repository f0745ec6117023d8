import { Beat } from './beat.js';
import { RoundPlayer } from './round-player.js';

const RUNNING = { state: 'running' };
const replied = (text) => ({ state: 'succeeded', output: { text } });

/** One beat of a round that began at time 0. `tasks` are by agent, in the order of their turns. */
async function play(tasks, { now, askedAt = null, ...terms }) {
  const agents = Object.keys(tasks);
  const round = {
    turns: agents.map((agent) => ({ agent, taskId: agent })),
    typingSince: 0,
    addressed: [],
    reserves: [],
    isAsked: true,
    isAnswered: false,
    setback: null,
    ...terms,
  };
  const flow = { askedAt, addressed: [], round, notice: null };
  const room = { name: 'hall', now, flow, minds: new Map(), settings: { maxDelay: 0 } };
  const beat = new Beat(
    room,
    agents.map((agent) => ({ agent, name: agent, online: true })),
  );
  await new RoundPlayer({ read: async (_, id) => tasks[id] }).play(beat, beat.flow.round);
  return {
    waiting: beat.flow.round?.turns.map(({ agent }) => agent),
    dropped: beat.dropped,
    said: beat.lines.map(({ content }) => content),
  };
}

test('a slow turn keeps its place for 15 s, and then lets those that are ready pass', async () => {
  const tasks = { slow: RUNNING, slower: RUNNING, quick: replied('Hi') };
  expect((await play(tasks, { now: 15_000 })).waiting).toEqual(['slow', 'slower', 'quick']);
  expect((await play(tasks, { now: 15_001 })).waiting).toEqual(['quick', 'slow', 'slower']);
});

describe('a turn whose model hangs', () => {
  const heldUp = { now: 60_000, askedAt: 40_000, isAnswered: true };

  test.each([
    ['an answered round', heldUp],
    ['a timed round', { ...heldUp, isAsked: false, isAnswered: false }],
  ])('is cancelled in %s, once a person has waited 15 s for the next', async (_, terms) => {
    expect(await play({ slow: RUNNING }, terms)).toEqual({ waiting: undefined, dropped: ['slow'], said: [] });
  });

  test.each([
    ['nobody waits', { askedAt: null }],
    ['the person has only just spoken', { askedAt: 50_000 }],
    ['it was named', { addressed: ['slow'] }],
    ['its own question has no answer', { isAnswered: false }],
  ])('goes on if %s', async (_, terms) => {
    const beat = await play({ slow: RUNNING }, { ...heldUp, ...terms });
    expect(beat).toEqual({ waiting: ['slow'], dropped: [], said: [] });
  });
});

test('an empty reply is a failure only when a person has asked', async () => {
  const tasks = { quiet: replied('') };
  expect((await play(tasks, { now: 1, isAsked: false })).said).toEqual([]);
  expect((await play(tasks, { now: 1 })).said).toEqual([expect.stringContaining('Its reply was empty')]);
});
