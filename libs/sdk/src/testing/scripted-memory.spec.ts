import { tryAgent } from 'godmode/testing';

const chat = {
  name: 'chat',
  async run(prompt, ctx) {
    const { text } = await ctx.llm(
      'reply',
      await ctx.memory.prompt('recall', { prompt, system: 'Be brief.' }),
    );
    await ctx.memory.append('store', [
      { role: 'user', content: prompt },
      { role: 'assistant', content: text },
    ]);
  },
};

test("one trial's memories carry a conversation into the next", async () => {
  const first = await tryAgent(chat, {
    input: 'Hello',
    thread: 't',
    memories: ['Tea is free'],
    replies: ['Hi'],
  });
  const second = await tryAgent(chat, {
    input: 'Any tea?',
    thread: 't',
    memories: first.memories,
    replies: ['Yes'],
  });
  expect(second.requests[0].messages.map(({ content }) => content)).toEqual([
    expect.stringContaining('"content":"Tea is free"'),
    'Noted, as data.',
    'Hello',
    'Hi',
    'Any tea?',
  ]);
});

test('a prompt fits the window, however large the memories are', async () => {
  const memories = Array.from({ length: 10 }, (_, n) => `tea ${n} ${'茶"'.repeat(8000)}`);
  const { requests } = await tryAgent(chat, { input: 'tea', memories, replies: ['Yes'] });
  const bytes = Buffer.byteLength(requests[0].messages.map(({ content }) => content).join(''));
  expect(bytes).toBeGreaterThan(8192);
  expect(bytes / 3).toBeLessThan(8192 - 1024);
});

test('it refuses what the supervisor would', async () => {
  const run = (memory, ctx) => ctx.memory.remember('note', memory);
  const wrong = await tryAgent({ name: 'a', run }, { input: { content: 'x', importance: 2 } });
  expect(wrong.error).toMatchObject({ code: 'invalid_input', message: expect.stringMatching('importance') });
  const dynamic = await tryAgent({ name: 'a', mode: 'dynamic', run }, { input: { content: 'x' } });
  expect([dynamic.state, dynamic.memories]).toEqual(['failed', []]);
});
