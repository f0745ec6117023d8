import { until } from '../../support/process.mjs';

export function signals(flows) {
  const AMOUNT = `{ type: 'object', required: ['usd'], properties: { usd: { type: 'number' } } }`;
  const refusal = (message) => ({
    status: 422,
    code: 'invalid_input',
    message: expect.stringContaining(message),
  });

  test('a value that does not fit the schema is refused, and the wait goes on', async () => {
    const task = await flows.submit(`return ctx.waitFor('paid', { schema: ${AMOUNT} })`);
    await flows.api.reasonIs(task, 'signal');
    await expect(flows.client.signal(task.id, 'paid', { usd: '9' })).rejects.toMatchObject(
      refusal('value.usd: must be number'),
    );
    await flows.client.signal(task.id, 'paid', { usd: 9 });
    const ended = await task.end();
    expect(ended.output).toEqual({ value: { usd: 9 }, timedOut: false });
    expect(ended).not.toHaveProperty('unreadSignals');
  });

  test('an early signal that does not fit is never given to the handler, and can be replaced', async () => {
    const task = await flows.submit(
      `await at(input.gate); return ctx.waitFor('paid', { schema: ${AMOUNT} })`,
    );
    await flows.client.signal(task.id, 'paid', { usd: '9' });
    task.open();
    expect((await flows.api.reasonIs(task, 'signal')).message).toContain('did not fit its schema');
    await expect(flows.client.signal(task.id, 'paid', { usd: '9' })).rejects.toMatchObject(
      refusal('value.usd'),
    );
    await flows.client.signal(task.id, 'paid', { usd: 9 });
    expect((await task.end()).output.value).toEqual({ usd: 9 });
  });

  test('a schema that is wrong fails its step', async () => {
    const { error } = await flows.finish(`return ctx.waitFor('paid', { schema: { type: 'numbr' } })`);
    expect(error).toMatchObject({
      code: 'invalid_input',
      message: expect.stringContaining('not a valid JSON Schema'),
    });
  });

  test.each([
    ['succeeded', 'return 1', { output: 1 }],
    ['failed', 'throw new Error("no")', { error: expect.objectContaining({ message: 'no' }) }],
  ])('a task that has %s names the signals that it never read', async (state, ending, data) => {
    const task = await flows.submit(
      `await at(input.gate); await ctx.waitFor('read'); await ctx.waitFor('unfit', { schema: ${AMOUNT}, timeout: 1 }); ${ending}`,
    );
    for (const name of ['read', 'unfit', 'payed']) await flows.client.signal(task.id, name);
    const waited = task.end();
    task.open();
    const unreadSignals = ['payed', 'unfit'];
    expect(await waited).toMatchObject({ state, unreadSignals });
    expect(await flows.client.get(task.id)).toMatchObject({ unreadSignals });
    expect((await flows.api.eventsOf(task)).at(-1).data).toEqual({ ...data, unreadSignals });
  });

  const race = `await Promise.race([wait, ctx.sleep('limit', 1)])`;
  test.each([
    ['nothing awaits its wait', '', '', ['stop']],
    ['its wait has lost a race', race, '', ['stop']],
    ['its wait has lost a race, and is then awaited', race, 'await wait', undefined],
    [
      'its wait has lost a race, and wins the next',
      race,
      `await Promise.race([wait, ctx.sleep('more', '1h')])`,
      undefined,
    ],
    ['a callback takes it', 'void wait.then(() => mark("seen"))', '', undefined],
  ])('whether a signal is read when %s', async (_, before, after, unreadSignals) => {
    for (const options of ['{}', `{ schema: { type: 'string' } }`]) {
      const task = await flows.submit(
        `const wait = ctx.waitFor('stop', ${options}); ${before};
         await ctx.step('work', () => { mark('working'); return at(input.gate) }); ${after}`,
      );
      await until(() => task.marks().length > 0, 'the work');
      await flows.client.signal(task.id, 'stop', 'now');
      task.open();
      expect((await task.end()).unreadSignals).toEqual(unreadSignals);
      expect((await flows.client.get(task.id)).unreadSignals).toEqual(unreadSignals);
    }
  });

  test('a signal is unread if its task is cancelled before it has resumed', async () => {
    const task = await flows.submit(`await ctx.waitFor('go')`, { agent: 'one-slot' });
    await flows.api.reasonIs(task, 'signal');
    await flows.client.pause('one-slot');
    await flows.client.signal(task.id, 'go');
    const cancelled = await flows.client.cancel(task.id);
    await flows.client.resume('one-slot');
    expect(cancelled.unreadSignals).toEqual(['go']);
    expect((await flows.api.eventsOf(task)).at(-1).data.unreadSignals).toEqual(['go']);

    await flows.client.retry(task.id);
    expect(await task.end()).not.toHaveProperty('unreadSignals');
  });
}
