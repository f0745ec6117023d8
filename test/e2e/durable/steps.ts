import { until } from '../../support/process.mjs';

export function steps(flows) {
  const twice = { retry: { attempts: 2, backoff: 0 } };

  test('G2: a recorded step never runs again, and one that threw is tried again with the same key', async () => {
    const task = await flows.finish(
      `ctx.log('before'); ctx.emit('a');
       const first = await ctx.step('first', () => { mark('first'); return { text: 'a\\0\\ud83d', at: new Date(0) } });
       const nothing = await ctx.step('nothing', () => {});
       ctx.log('between'); ctx.emit('b');
       await ctx.step('flaky', ({ idempotencyKey }) => { mark(idempotencyKey); if (ctx.task.attempt === 1) throw new Error('down') });
       return [first, nothing === undefined]`,
      twice,
    );
    expect(task).toMatchObject({
      attempt: 2,
      output: [{ text: 'a\0\ud83d', at: '1970-01-01T00:00:00.000Z' }, true],
    });
    const [, key] = task.marks();
    expect(task.marks()).toEqual(['first', expect.stringMatching(/^[\da-f-]{36}$/), key]);
    expect(await flows.logsOf(task)).toEqual(['before', 'between', 'between']);
    expect(await flows.api.stepsOf(task)).toMatchObject([
      { name: 'first', kind: 'step', state: 'succeeded', attempt: 1 },
      { name: 'nothing', output: null },
      { name: 'flaky', attempt: 2 },
    ]);
    expect((await flows.client.steps(task.id, { cursor: 'first', limit: 1 })).next).toBe('nothing');

    const events = await flows.api.eventsOf(task);
    const reset = events.find(({ type }) => type === 'reset');
    const isVoid = ({ id }) => Number(id) > Number(reset.data.after) && Number(id) < Number(reset.id);
    expect(
      events
        .filter((event) => !isVoid(event))
        .map(({ data }) => data.text)
        .join(''),
    ).toBe('ab');
  });

  test.each(['flow', 'boxed-flow'])(
    'G4: a %s task that sleeps holds no slot, and wakes no sooner than asked',
    async (agent) => {
      const task = await flows.submit(
        `ctx.log('before'); const from = await ctx.step('now', Date.now); await ctx.sleep('nap', 200);
       const slept = await ctx.step('later', () => Date.now() - from);
       await ctx.waitFor('go'); ctx.log('after'); return slept`,
        { agent },
      );
      expect((await flows.api.reasonIs(task, 'signal')).message).toContain(
        `POST /v1/tasks/${task.id}/signals/go`,
      );
      expect([(await flows.client.get(task.id)).state, (await flows.client.agent(agent)).running]).toEqual([
        'waiting',
        0,
      ]);
      await flows.client.signal(task.id, 'go');
      expect((await task.end()).output).toBeGreaterThanOrEqual(200);
      expect(await flows.logsOf(task)).toEqual(['before', 'after']);
      expect((await flows.api.attemptsOf(task))[0].outcome).toBe('parked');
    },
  );

  test('a signal that comes early is kept, a repeat is harmless, and a late one is refused', async () => {
    const task = await flows.submit(
      `await at(input.gate); return [await ctx.waitFor('a/b'), await ctx.waitFor('never', { timeout: 50 })]`,
    );
    await flows.client.signal(task.id, 'a/b', { n: 1 });
    await flows.client.signal(task.id, 'a/b', { n: 1 });
    await expect(flows.client.signal(task.id, 'a/b', 2)).rejects.toThrow(/already had the signal/);
    task.open();
    expect((await task.end()).output).toEqual([
      { value: { n: 1 }, timedOut: false },
      { value: null, timedOut: true },
    ]);
    await expect(flows.client.signal(task.id, 'late')).rejects.toMatchObject({
      status: 409,
      message: expect.stringMatching(/has ended/),
    });
  });

  test('a catch sees no wait, and sees the same error on every replay', async () => {
    const task = await flows.finish(`
      const seen = [];
      try { await ctx.step('pay', () => { mark('pay'); throw Object.assign(new Error('declined'), { status: 402 }) }) }
      catch (error) { seen.push(error.message, error.status) }
      try { await ctx.sleep('nap', 10) } catch { mark('caught') } finally { mark('finally') }
      return seen`);
    expect([task.output, task.marks()]).toEqual([
      ['declined', 402],
      ['pay', 'finally'],
    ]);
  });

  test('a race keeps its winner, though the loser ends before the replay', async () => {
    const task = await flows.submit(`
      const race = () => Promise.race([ctx.waitFor('loser').then(() => 'loser'), ctx.waitFor('winner').then(() => 'winner')]);
      const first = await race();
      await ctx.waitFor('go');
      return first`);
    for (const name of ['winner', 'loser', 'go']) {
      await flows.api.reasonIs(task, 'signal');
      await flows.client.signal(task.id, name);
    }
    expect((await task.end()).output).toBe('winner');
  });

  test('a sleep wins against a step that is still running', async () => {
    const code = `return Promise.race([ctx.step('slow', () => at(input.gate)), ctx.sleep('limit', 50).then(() => 'too slow')])`;
    const task = await flows.finish(code);
    task.open();
    expect(task).toMatchObject({ output: 'too slow', attempt: 1 });
  });

  test("a handler that works on outside a step does not park on a race's loser", async () => {
    const task = await flows.finish(`
      const winner = await Promise.race([ctx.waitFor('never').then(() => 'signal'), ctx.sleep('nap', 10).then(() => 'nap')]);
      await sleep(30); await sleep(30);
      return winner`);
    expect(task.output).toBe('nap');
    expect((await flows.api.stepsOf(task)).map(({ state }) => state)).toEqual(['succeeded', 'abandoned']);
  });

  test('a branch that works outside a step holds up the parking only until it is done', async () => {
    const task = await flows.submit(
      `await Promise.all([ctx.waitFor('go'), ctx.step('a', () => 1).then(async () => { await sleep(20); await sleep(20); mark('done') })])`,
    );
    await flows.api.reasonIs(task, 'signal');
    expect(task.marks()).toEqual(['done']);
  });

  test('a race keeps a winner that is slow to reach its step', async () => {
    const task = await flows.finish(`
      const slow = ctx.step('b', () => at(input.gate).then(() => 'b'));
      const winner = await Promise.race([sleep(1300).then(() => ctx.step('a', () => 'a')), slow]);
      mark(winner); await ctx.step('open', () => process.getBuiltinModule('fs').writeFileSync(input.gate, ''));
      await slow; await ctx.sleep('nap', 1)`);
    expect(new Set(task.marks())).toEqual(new Set(['a']));
    expect(task.attempt).toBe(2);
  });

  test('steps inside a step each get a key of their own', async () => {
    const task = await flows.finish(`
      const pay = () => ctx.step('pay', ({ idempotencyKey }) => idempotencyKey);
      return ctx.step('outer', async () => [await ctx.step('ann', pay), await ctx.step('bob', pay), await pay(), await pay()])`);
    expect(new Set(task.output).size).toBe(4);
  });

  test('a task parks only once its steps in flight are stored', async () => {
    const task = await flows.submit(
      `return Promise.all([ctx.waitFor('go'), ctx.step('slow', async () => { mark('slow'); await at(input.gate); return 1 })])`,
    );
    await until(async () => (await flows.api.stepsOf(task)).length === 1);
    expect((await flows.client.get(task.id)).state).toBe('running');
    task.open();
    await flows.api.reasonIs(task, 'signal');
    await flows.client.signal(task.id, 'go');
    expect([(await task.end()).output[1], task.marks()]).toEqual([1, ['slow']]);
  });

  test('when one of several steps throws, the others are not paid for twice', async () => {
    const task = await flows.finish(
      `await Promise.all([
         ctx.step('bad', () => { if (ctx.task.attempt === 1) throw new Error('down') }),
         ctx.step('slow', async () => { mark('slow'); await sleep(50) })])`,
      twice,
    );
    expect([task.state, task.marks()]).toEqual(['succeeded', ['slow']]);
  });

  test.each([
    [
      `await ctx.step('a', () => 1); try { await ctx.sleep('a', 1) } catch {}`,
      'step_conflict',
      /"a" is used twice/,
    ],
    [
      `await ctx.step('a', () => ctx.sleep('b', 1))`,
      'step_conflict',
      /ctx.sleep\("b"\) is inside the step "a"/,
    ],
    [`await ctx.step('a', Promise.resolve())`, 'step_conflict', /a name and then a function/],
    [`await ctx.sleep(1000)`, 'step_conflict', /first argument is its name/],
    [
      `await (ctx.task.attempt === 1 ? ctx.sleep('a', 1) : ctx.step('a', () => 1))`,
      'step_conflict',
      /recorded as sleep, and is now step/,
    ],
    [`await ctx.sleep('a', 'soon')`, 'invalid_input', /"a" was refused. duration: must be milliseconds/],
    [
      `await ctx.step('a', () => ({ get n() { throw new Error('no') } }))`,
      'invalid_output',
      /result of the step "a".*no$/,
    ],
  ])('%s fails with %s', async (code, errorCode, message) => {
    const task = await flows.finish(code, twice);
    expect(task.error).toMatchObject({ code: errorCode, message: expect.stringMatching(message) });
  });
}
