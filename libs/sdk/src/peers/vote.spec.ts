import { formTeam, vote } from 'godmode/sdk';
import { tryAgent } from 'godmode/testing';

async function voting(motion, votes) {
  const answers = { poll: Object.entries(votes).map(([from, data]) => ({ from, data })) };
  const run = (_input, ctx) => vote(ctx, 'poll', { channel: 'council', question: 'Ship?', ...motion });
  return tryAgent({ name: 'chair', run }, { answers });
}

test.each([
  [{}, { a: 'yes', b: true, c: 'no' }, 'decided', 'yes'],
  [{}, { a: 'yes', b: false }, 'split', null],
  [{ options: ['x', 'y', 'z'] }, { a: 'x', b: 'x', c: 'y', d: 'z' }, 'split', null],
  [{ quorum: 3 }, { a: 'yes', b: 'yes', c: 'maybe' }, 'no_quorum', null],
  [{}, {}, 'no_quorum', null],
  [{ rule: 'weighted', weights: { c: 3 } }, { a: 'yes', constructor: 'yes', c: 'no' }, 'decided', 'no'],
  [{ rule: 'unanimous' }, { a: 'yes', b: 'yes', c: 'no' }, 'split', null],
  [{ rule: 'unanimous' }, { a: 'no', b: 'no' }, 'decided', 'no'],
])('a vote of %j with %j is %s', async (motion, votes, outcome, decision) => {
  expect((await voting(motion, votes)).output).toMatchObject({ outcome, decision });
});

test('the dissent is kept with its reasons, and an answer that is no option is named', async () => {
  const { output } = await voting(
    {},
    { a: 'yes', b: 'yes', c: { choice: 'no', reason: 'Untested' }, d: [7] },
  );
  expect(output).toMatchObject({
    tally: { yes: 2, no: 1 },
    dissent: [{ from: 'c', choice: 'no', reason: 'Untested' }],
    spoilt: ['d'],
  });
});

test.each([
  [{ options: ['only'] }, 'two options'],
  [{ rule: 'plurality' }, 'its rule'],
  [{ quorum: 0.5 }, 'its quorum'],
  [{ weights: { a: 2 } }, 'weights need'],
  [{ rule: 'weighted', weights: { a: -1 } }, 'a weight'],
])('a vote of %j is refused', async (motion, words) => {
  expect((await voting(motion, {})).error.message).toContain(words);
});

test('a team takes few volunteers, and says what none of them has', async () => {
  const peers = [
    { name: 'writer', capabilities: ['write'] },
    { name: 'both', capabilities: ['write', 'draw'] },
    { name: 'unwilling', capabilities: ['write', 'draw', 'sing'] },
  ];
  const answers = {
    crew: peers.map(({ name }) => ({ from: name, data: name === 'unwilling' ? 'no' : true })),
  };
  const forming = (needs) =>
    tryAgent({ name: 'chief', run: (_input, ctx) => formTeam(ctx, 'crew', { needs }) }, { peers, answers });

  expect((await forming(['write', 'draw'])).output).toEqual({
    channel: expect.stringMatching(/^team\.\w+$/),
    members: [{ name: 'both', covers: ['write', 'draw'] }],
    missing: [],
  });
  expect((await forming(['draw', 'sing'])).output).toMatchObject({ channel: null, missing: ['sing'] });
});
