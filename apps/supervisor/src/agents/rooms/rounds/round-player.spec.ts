import { RoomUpdate } from './room-update.js';
import { RoundPlayer } from './round-player.js';

const RUNNING = { state: 'running' };
const replied = (text) => ({ state: 'succeeded', output: { text } });

/** One update of a round that began at time 0. `tasks` are by agent, in the order of their turns. */
async function play(tasks, { now, askedAt = null, ...overrides }) {
  const agents = Object.keys(tasks);
  const round = {
    turns: agents.map((agent) => ({ agent, taskId: agent })),
    typingSince: 0,
    addressed: [],
    reserves: [],
    isAsked: true,
    isAnswered: false,
    setback: null,
    ...overrides,
  };
  const flow = { askedAt, addressed: [], round, notice: null };
  const room = { name: 'hall', now, flow, minds: new Map(), settings: { maxDelay: 0 } };
  const update = new RoomUpdate(
    room,
    agents.map((agent) => ({ agent, name: agent, online: true })),
  );
  await new RoundPlayer({ read: async (_, id) => tasks[id] }).play(update, update.flow.round);
  return {
    waiting: update.flow.round?.turns.map(({ agent }) => agent),
    tasksToCancel: update.tasksToCancel,
    posted: update.messages.map(({ content }) => content),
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
  ])('is cancelled in %s, once a person has waited 15 s for the next', async (_, overrides) => {
    expect(await play({ slow: RUNNING }, overrides)).toEqual({
      waiting: undefined,
      tasksToCancel: ['slow'],
      posted: [],
    });
  });

  test.each([
    ['nobody waits', { askedAt: null }],
    ['the person has only just spoken', { askedAt: 50_000 }],
    ['it was named', { addressed: ['slow'] }],
    ['its own question has no answer', { isAnswered: false }],
  ])('goes on if %s', async (_, overrides) => {
    const update = await play({ slow: RUNNING }, { ...heldUp, ...overrides });
    expect(update).toEqual({ waiting: ['slow'], tasksToCancel: [], posted: [] });
  });
});

test('an empty reply is a failure only when a person has asked', async () => {
  const tasks = { quiet: replied('') };
  expect((await play(tasks, { now: 1, isAsked: false })).posted).toEqual([]);
  expect((await play(tasks, { now: 1 })).posted).toEqual([expect.stringContaining('Its reply was empty')]);
});
