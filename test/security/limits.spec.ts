import { once } from 'node:events';
import { connect } from 'node:net';
import { LIMITS } from '#protocol';
import { bareWorker, helloOf } from '../support/bare-worker.js';
import { Flows } from '../support/flows.js';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

describeWith(['postgres'], 'past a limit', () => {
  let stack, api;

  beforeAll(async () => {
    stack = await Stack.create(['postgres'], { GODMODE_LEASE: '5m' });
    api = await stack.supervisor();
  });
  afterAll(() => stack.stop());

  test('a connection that says nothing, or drips its headers, is closed', async () => {
    const [silent, dripping] = [connect(api.port, '127.0.0.1'), connect(api.port, '127.0.0.1')];
    dripping.write('GET /healthz HTTP/1.1\r\n');
    const drip = setInterval(() => dripping.write('x-more: 1\r\n'), 500);
    const answers = await Promise.all([silent, dripping].map((socket) => once(socket, 'data')));
    clearInterval(drip);
    for (const socket of [silent, dripping]) socket.destroy();
    expect(answers.map(String)).toEqual(answers.map(() => expect.stringContaining('HTTP/1.1 408')));
  });

  test('a task keeps no more signals that it does not wait for', async () => {
    (await bareWorker(api, helloOf(['deaf'], { draining: true }))).socket.terminate();
    const { id } = await api.client.submit({ agent: 'deaf' });
    for (let index = 0; index < LIMITS.earlySignals; index++) await api.client.signal(id, `signal-${index}`);
    await expect(api.client.signal(id, 'one-more')).rejects.toMatchObject({ code: 'too_large' });
    await api.client.signal(id, 'signal-0');
  });

  test('a tenant gets no more keys, rooms or schedules, and can still change those it has', async () => {
    const tenant = 'full';
    const [room, schedule] = [{ personas: [] }, { every: '24h', task: { agent: 'deaf' } }];
    await api.client.rooms.put('first', room, { tenant });
    await api.client.putSchedule('first', schedule, { tenant });
    await api.client.keys.create({ name: 'first', scopes: ['read'], tenant });
    const copy = (table, changes) =>
      stack.postgres.query(`
        INSERT INTO godmode.${table} SELECT copy.* FROM generate_series(2, ${LIMITS[table]}) n, godmode.${table} model,
          jsonb_populate_record(model, jsonb_build_object('id', gen_random_uuid(), 'name', n, ${changes})) copy
        WHERE model.tenant = '${tenant}'`);
    await Promise.all([
      copy('keys', "'hash', n"),
      copy('rooms', "'due_at', NULL"),
      copy('schedules', "'last_error', NULL"),
    ]);

    const refusal = { code: 'conflict', message: expect.stringContaining('A tenant may have') };
    await expect(api.client.rooms.put('more', room, { tenant })).rejects.toMatchObject(refusal);
    await expect(api.client.putSchedule('more', schedule, { tenant })).rejects.toMatchObject(refusal);
    await expect(api.client.keys.create({ name: 'more', scopes: ['read'], tenant })).rejects.toMatchObject(
      refusal,
    );
    await api.client.rooms.put('first', room, { tenant });
    await api.client.putSchedule('first', { ...schedule, every: '48h' }, { tenant });
    await api.client.rooms.put('more', room);
  });

  test('a worker with too many agents is refused, with the reason', async () => {
    const agents = Array.from({ length: LIMITS.workerAgents + 1 }, (_, index) => `agent-${index}`);
    const { closed } = await bareWorker(api, helloOf(agents));
    expect(await closed).toEqual([4000, expect.stringContaining(String(LIMITS.workerAgents))]);
  });

  test("an attempt that goes around the SDK's limits is cut short by the supervisor", async () => {
    const worker = await bareWorker(api, helloOf(['noisy']));
    const task = await api.client.submit({ agent: 'noisy' });
    await worker.next(({ type }) => type === 'assign');
    const long = 'x'.repeat(LIMITS.payloadBytes * 0.75);
    const messages = [
      { type: 'log', message: long },
      { type: 'log', message: 'fields', fields: { long } },
      { type: 'text', text: long },
      { type: 'text', text: long },
      ...Array.from({ length: LIMITS.logsPerAttempt + 100 }, () => ({ type: 'log', message: 'line' })),
    ];
    const error = { code: 'agent_error', message: long };
    const reports = [
      ...messages.map((message) => ({ type: 'message', message })),
      { type: 'end', outcome: { kind: 'failed', error, retryable: false } },
    ];
    worker.send(
      ...reports.map((report, index) => ({ ...report, seq: index + 1, taskId: task.id, attempt: 1 })),
    );

    const events = await api.eventsOf(task);
    const ofType = (wanted) => events.filter(({ type }) => type === wanted).map(({ data }) => data);
    expect(ofType('text')).toHaveLength(1);
    expect(ofType('log')).toHaveLength(LIMITS.logsPerAttempt + 1);
    expect(
      ofType('log')
        .slice(0, 2)
        .map(({ message }) => message.length),
    ).toEqual([LIMITS.messageChars, 4]);
    expect(ofType('failed')[0].error.message).toHaveLength(LIMITS.messageChars);
    worker.socket.terminate();
  });
});

describeWith(['postgres'], 'what the SDK sends is never dropped on its way', () => {
  const flows = new Flows();
  const NESTED = `const nested = (depth) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));`;

  beforeAll(() => flows.start(['postgres']));
  afterAll(() => flows.stack.stop());

  describe.each(['flow', 'boxed-flow'])('from %s', (agent) => {
    // A step that is dropped shows as this timeout.
    const finish = (code) => flows.finish(NESTED + code, { agent, timeout: '20s' });

    test('the deepest result is stored and replayed, and a deeper one fails its step', async () => {
      const { output, error } = await finish(`
        const deepest = await ctx.step('deepest', () => nested(${LIMITS.jsonDepth}));
        const deeper = await ctx.step('deeper', () => [deepest]).catch(({ message }) => message);
        await ctx.sleep('replay', 1);
        return [JSON.stringify(deepest).length, deeper];`);
      expect([error, output]).toEqual([null, [2 * LIMITS.jsonDepth, expect.stringContaining('nested more')]]);
    });

    test.each([
      ['a deep name', `error.name = nested(${LIMITS.jsonDepth})`],
      ['a huge name', `error.name = 'x'.repeat(${LIMITS.payloadBytes})`],
      ['a field with a huge name', `error['x'.repeat(${LIMITS.payloadBytes})] = 1`],
      [
        'a getter that throws',
        `Object.defineProperty(error, 'status', { enumerable: true, get() { throw 1 } })`,
      ],
    ])('an error with %s fails its step', async (_name, spoil) => {
      const { output, error } = await finish(`
        const error = new Error('spoilt');
        ${spoil};
        return ctx.step('throws', () => { throw error }).catch(({ message }) => message);`);
      expect([error, output]).toEqual([null, 'spoilt']);
    });
  });

  test('a log line is kept when its fields pass the limit only once they are wrapped', async () => {
    const task = await flows.finish(`ctx.log('kept', 'x'.repeat(${LIMITS.messageChars - 2}))`);
    expect(await flows.logsOf(task)).toEqual(['kept']);
  });
});
