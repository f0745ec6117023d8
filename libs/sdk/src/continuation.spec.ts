import { tryAgent } from 'godmode/testing';
import { z } from 'zod';

const monitor = (next) => ({
  name: 'monitor',
  input: z.object({ round: z.number() }),
  output: z.string(),
  async run({ round }, ctx) {
    await ctx.sleep('rest', '1h');
    return ctx.continueWith(next(round));
  },
});

test("tryAgent gives a successor's input and does not run it, and a task that continues needs no output", async () => {
  const agent = monitor((round) => ({ round: round + 1 }));
  expect(await tryAgent(agent, { input: { round: 1 } })).toMatchObject({
    state: 'succeeded',
    output: null,
    successor: { input: { round: 2 } },
  });
});

test("a successor's input must fit the agent's schema", async () => {
  const agent = monitor(() => ({ round: 'next' }));
  expect(await tryAgent(agent, { input: { round: 1 } })).toMatchObject({
    error: { code: 'invalid_input', message: expect.stringContaining('input.round') },
    successor: null,
  });
});

test('the handler of a message cannot continue', async () => {
  const agent = { name: 'listener', on: { news: (_, ctx) => ctx.continueWith({}) } };
  const { error } = await tryAgent(agent, { message: { channel: 'news' } });
  expect(error.message).toContain('Only `run` may call');
});
