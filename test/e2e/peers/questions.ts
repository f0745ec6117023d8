import { until } from '../../support/process.mjs';

const asking = (options = {}, channel = 'team.all') =>
  `return ctx.ask('poll', '${channel}', data.question, ${JSON.stringify(options)})`;
const NEVER = `await ctx.waitFor('never')`;

export function questionTests(peers) {
  test('an ask ends once all have finished; nothing, or a failure, abstains', async () => {
    const { client, finish } = peers.tenant();
    const answersTo = async (question) => (await finish(asking(), { input: { question } })).output;
    expect(await answersTo({ bob: 'return false', cat: 'return message.from' })).toEqual([
      { from: 'bob', data: false },
      { from: 'cat', data: 'ann' },
    ]);
    expect(await answersTo({ bob: '', cat: 'throw new Error("No")' })).toEqual([]);
    expect((await finish(asking({}, 'nobody.listens'))).output).toEqual([]);
    expect((await client.channels.history('team.all')).items).toMatchObject([{ from: 'ann' }, { seq: 2 }]);
  });

  test('`min` answers end it, and those that are still at work are cancelled', async () => {
    const { finish, settled } = peers.tenant();
    const task = await finish(asking({ min: 1 }), { input: { question: { bob: 'return 7', cat: NEVER } } });
    expect(task.output).toEqual([{ from: 'bob', data: 7 }]);
    const [, ...asked] = await settled();
    expect(asked).toMatchObject([{ state: 'succeeded' }, { state: 'cancelled', parentId: task.id }]);
  });

  test('its timeout ends it, with the answers that had come by then', async () => {
    const { finish, settled } = peers.tenant();
    const task = await finish(asking({ timeout: '1s' }), {
      input: { question: { bob: 'return 7', cat: NEVER } },
    });
    const [, bob, cat] = await settled();
    expect(task.output).toEqual(bob.state === 'succeeded' ? [{ from: 'bob', data: 7 }] : []);
    expect(cat.error.message).toContain('its question was closed');
  });

  test('G4, G7: the asker holds no slot and says why it waits, and an abstention is not one of `min`', async () => {
    const { client, submit } = peers.tenant();
    const question = { bob: '', cat: `return (await ctx.waitFor('go')).value` };
    const task = await submit(asking({ min: 1 }), { input: { question } });
    await until(async () =>
      (await client.get(task.id)).reason?.message.includes('answers to "poll" from 1 more'),
    );
    const [cat] = (await client.list({ agent: 'cat' })).items;
    await client.signal(cat.id, 'go', 'late');
    expect((await client.wait(task.id)).output).toEqual([{ from: 'cat', data: 'late' }]);
  });

  test('two agents ask each other on the channel whose message they are handling', async () => {
    const { publish, settled } = peers.tenant();
    await publish('team.mutual', { code: `return ctx.ask('back', 'team.mutual', { code: 'return me' })` });
    expect((await settled()).filter(({ parentId }) => !parentId).map(({ output }) => output)).toEqual([
      [{ from: 'bob', data: 'bob' }],
      [{ from: 'ann', data: 'ann' }],
    ]);
  });

  test('a wrong ask fails its step by name', async () => {
    const { finish } = peers.tenant();
    expect((await finish(asking({}, 'team.*'))).error.message).toMatch(
      /"poll" was refused. channel: .*subscribing/,
    );
    expect((await finish(asking({ min: 0 }))).error.message).toContain('min:');
  });
}
