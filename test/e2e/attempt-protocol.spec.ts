import { LIMITS } from '#protocol';
import { openDesk } from '../support/desk.js';
import { apiAt, Stack } from '../support/stack.js';

const SECRET = 'a-credential-to-keep';
let stack, api, desk;

beforeAll(async () => {
  desk = await openDesk();
  stack = await Stack.create();
  api = await stack.supervisor();
  const { command } = desk;
  const agents = [
    { name: 'program', command, concurrency: 50 },
    { name: 'typed', command, output: { type: 'integer' } },
  ];
  const folder = stack.write({
    'agents.yaml': JSON.stringify(agents),
    'echo.mjs': "export default { name: 'echo', run: (input) => input };",
  });
  await stack.worker(api, folder);
  await api.http('PUT', '/v1/credentials/crm', { body: { value: SECRET } });
});
afterAll(async () => {
  await stack.stop();
  desk.close();
});

/** The next attempt of the task. */
async function attemptOf({ id }) {
  const { key, exit } = await desk.next({ id });
  const { http } = apiAt(api.url, key);
  const call = (method, path, body, headers) => http(method, `/v1/attempt${path}`, { body, headers });
  return {
    id,
    call,
    exit,
    read: async () => (await call('GET', '')).body,
    begin: (name, body) => call('POST', `/steps/${encodeURIComponent(name)}/begin`, body),
    store: (name, body) => call('PUT', `/steps/${encodeURIComponent(name)}`, body),
    async step(name, body) {
      await this.begin(name);
      return this.store(name, body);
    },
    wait: (name, kind, request, headers) => call('PUT', `/waits/${name}`, { kind, request }, headers),
    send: (events) => call('POST', '/events', events),
    end: (body) => call('POST', '/result', body),
    ended: () => api.client.wait(id),
  };
}

async function start(request) {
  const { input } = desk;
  return attemptOf(await api.client.submit({ agent: 'program', input, retry: { attempts: 1 }, ...request }));
}

/** Parks for a signal that then comes, and gives the next attempt. */
async function again(attempt) {
  await attempt.wait('again', 'signal');
  await attempt.end({ parked: true });
  await api.client.signal(attempt.id, 'again', null);
  return attemptOf(attempt);
}

const refusal = ({ status, body }) => [status, body?.detail];
const namesOf = async (task) => (await api.stepsOf(task)).map(({ name }) => name);

describe('steps', () => {
  test('G12: a result and a name come back as they went in, by asking and in the record', async () => {
    const [name, result] = ['a/b ?#%ü', JSON.parse('{"__proto__": [null, "\\u0000\\ud800", 0.1]}')];
    const first = await start();
    expect((await first.begin(name)).body).toEqual({ idempotencyKey: expect.any(String) });
    const record = { name, kind: 'step', state: 'succeeded', position: 1, result, error: null };
    expect((await first.store(name, { result })).body).toEqual(record);

    const second = await again(first);
    expect(await second.read()).toMatchObject({
      undoing: false,
      steps: [record, { name: 'again', position: 2 }],
    });
    expect((await second.begin(name)).text).toContain(JSON.stringify(result));
  });

  test('one that is stored twice, even at once, is stored once, and another result is refused', async () => {
    const attempt = await start();
    await attempt.begin('pay');
    const stored = await Promise.all([1, 2, 3].map(() => attempt.store('pay', { result: { a: 1, b: 2 } })));
    stored.push(await attempt.store('pay', { result: { b: 2, a: 1 } }));
    expect(stored.map(({ body }) => body.position)).toEqual([1, 1, 1, 1]);
    for (const body of [{ result: 2 }, { error: 'no' }]) {
      expect(refusal(await attempt.store('pay', body))).toEqual([
        409,
        expect.stringContaining('another result'),
      ]);
    }
    await attempt.end({ output: null });
    expect((await api.client.step(attempt.id, 'pay')).output).toEqual({ a: 1, b: 2 });
    expect((await api.eventsOf(attempt)).filter(({ type }) => type === 'step')).toHaveLength(1);
  });

  test('G11: a name that is used again in a replay skips no work either', async () => {
    const first = await start();
    await first.step('pay', { result: 1 });
    const second = await again(first);
    await second.begin('pay');
    await second.wait('again', 'signal');
    expect(refusal(await second.begin('pay'))).toEqual([409, expect.stringContaining('used twice')]);
    expect((await second.end({ output: 1 })).status).toBe(401);
    // It may have been a request that was sent again, so no retry is spent.
    expect((await (await attemptOf(first)).read()).task.attempt).toBe(3);
  });

  test('two threads do not share a step of one name', async () => {
    const attempt = await start();
    const answers = await Promise.all([attempt.begin('hold'), attempt.begin('hold')]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  });

  test('a program does not succeed with a step that it has begun and not stored', async () => {
    const attempt = await start();
    await attempt.begin('hold');
    attempt.exit(0);
    expect((await attempt.ended()).error).toEqual({
      code: 'step_conflict',
      message: expect.stringContaining('"hold"'),
    });
  });

  test('a program that reads the record says what it has seen, in place of asking', async () => {
    const first = await start();
    await first.step('quote', { result: 1 });
    const second = await again(first);
    const seen = (await second.read()).steps.at(-1).position;
    expect((await second.begin('pay', { seen })).body).toEqual({ idempotencyKey: expect.any(String) });
    await second.store('pay', { result: 2 });
    await second.end({ output: 3 });
    expect((await second.ended()).output).toBe(3);
  });

  test('G11: a step of another kind stops the task', async () => {
    const second = await again(await start());
    expect(refusal(await second.begin('again'))).toEqual([
      409,
      expect.stringContaining('recorded as signal'),
    ]);
    await api.reasonIs(second, 'diverged');
  });

  test('an exit code after a failed step retries that step, and a final error does not', async () => {
    const retry = { attempts: 3, backoff: 0 };
    const first = await start({ retry });
    const { idempotencyKey } = (await first.begin('pay')).body;
    await first.store('pay', { error: 'Declined' });
    first.exit(1);
    const second = await attemptOf(first);
    expect((await second.begin('pay')).body).toEqual({ idempotencyKey });
    await second.store('pay', { error: { message: 'Closed', code: 'closed', retryable: false } });
    await second.end({ error: 'Closed', step: 'pay' });
    expect(await second.ended()).toMatchObject({ attempt: 2, error: { message: 'Closed' } });
  });
});

describe('waits', () => {
  test('a request that prefers to wait is answered when the wait ends, with no new attempt', async () => {
    const attempt = await start();
    const { status, body } = await attempt.wait(
      'child',
      'call',
      { agent: 'echo', input: 5 },
      { prefer: 'wait=60' },
    );
    expect([status, body.result]).toEqual([200, 5]);
    attempt.exit(0);
    expect(await attempt.ended()).toMatchObject({ state: 'succeeded', attempt: 1 });
  });

  test('a wait that ends just before the program parks wakes it, whatever it says it has seen', async () => {
    const first = await start();
    await Promise.all([first.wait('soon', 'signal'), first.wait('never', 'signal')]);
    await api.client.signal(first.id, 'soon', 1);
    expect((await first.end({ parked: true, seen: 1 })).status).toBe(204);
    expect((await (await attemptOf(first)).wait('soon', 'signal')).body.result.value).toBe(1);
  });

  test('a program that takes a 202 for an answer does not succeed', async () => {
    const attempt = await start();
    expect((await attempt.wait('review', 'approval', { summary: 'Pay?' })).status).toBe(202);
    attempt.exit(0);
    expect((await attempt.ended()).error).toEqual({
      code: 'step_conflict',
      message: expect.stringContaining('waiting for "review"'),
    });
  });

  test('an approval is not given to another request of the same name', async () => {
    const attempt = await start();
    await attempt.wait('review', 'approval', { data: 5 });
    expect(refusal(await attempt.wait('review', 'approval', { data: 500 }))).toEqual([
      409,
      expect.stringContaining('used twice'),
    ]);
  });

  test('a race is won by the wait that ended first, though both have ended when the program asks', async () => {
    const first = await start();
    const open = async (attempt) => [
      await attempt.wait('late', 'signal'),
      await attempt.wait('paid', 'signal'),
    ];
    await open(first);
    for (const name of ['paid', 'late']) await api.client.signal(first.id, name, 1);
    await first.end({ parked: true });
    const second = await attemptOf(first);
    expect((await open(second)).map(({ status }) => status)).toEqual([202, 200]);
    expect((await open(await again(second))).map(({ status }) => status)).toEqual([202, 200]);
  });

  test('G11: a wait that the program polled past is open again in a replay, until it is as far', async () => {
    const first = await start();
    await first.wait('done', 'signal');
    await first.step('poll', { result: 1 });
    await api.client.signal(first.id, 'done', 1);
    const second = await again(first);
    expect((await second.wait('done', 'signal')).status).toBe(202);
    await second.begin('poll');
    expect((await second.wait('done', 'signal')).status).toBe(200);
  });

  test('a program that tells someone of its wait before it parks gets the result, beside the loser of a race', async () => {
    async function pass(attempt) {
      const raced = [
        await attempt.wait('cancel', 'signal'),
        await attempt.wait('now', 'sleep', { duration: 0 }, { prefer: 'wait=60' }),
      ];
      expect(raced.map(({ status }) => status)).toEqual([202, 200]);
      const { status } = await attempt.wait('paid', 'signal');
      if ((await attempt.begin('remind')).body.idempotencyKey)
        await attempt.store('remind', { result: null });
      expect((await attempt.end(status === 200 ? { output: 'paid' } : { parked: true })).status).toBe(204);
      return status === 200;
    }
    const first = await start();
    await pass(first);
    await api.client.signal(first.id, 'paid', 1);
    while (!(await pass(await attemptOf(first))));
    expect((await first.ended()).output).toBe('paid');
  });

  test('waits that were counted, and not raced, are all given in the end', async () => {
    async function pass(attempt) {
      const answers = [];
      for (const name of ['a', 'b', 'c']) {
        answers.push(await attempt.wait(name, 'signal'));
        if (name === 'a' && (await attempt.read()).task.attempt === 1)
          await api.client.signal(attempt.id, 'b', 1);
      }
      const isDone = answers.every(({ status }) => status === 200);
      expect((await attempt.end(isDone ? { output: 'all' } : { parked: true })).status).toBe(204);
      return isDone;
    }
    const first = await start();
    await pass(first);
    for (const name of ['c', 'a']) await api.client.signal(first.id, name, 1);
    while (!(await pass(await attemptOf(first))));
    expect((await first.ended()).output).toBe('all');
  });

  test("a child's failure is the task's, with its code, once the program blames it", async () => {
    const attempt = await start({ retry: { attempts: 3 } });
    const child = { agent: 'program', input: {}, retry: { attempts: 1 } };
    const { body } = await attempt.wait('child', 'call', child, { prefer: 'wait=60' });
    expect(body).toMatchObject({ state: 'failed', error: { child: { state: 'failed' } } });
    await attempt.end({ error: body.error.message, step: 'child' });
    expect(await attempt.ended()).toMatchObject({ attempt: 1, error: { code: 'child_failed' } });
  });
});

describe('an undo', () => {
  async function undoing() {
    const origin = await start();
    const { idempotencyKey } = (await origin.begin('pay', { undo: true })).body;
    await origin.store('pay', { result: 7 });
    origin.exit(1);
    return { origin, idempotencyKey, undo: await attemptOf({ id: (await origin.ended()).undo.taskId }) };
  }

  test('G13: is shown its origin, may replay it, and starts nothing', async () => {
    const { origin, idempotencyKey, undo } = await undoing();
    expect(await undo.read()).toMatchObject({
      undoing: true,
      task: { id: origin.id },
      steps: [{ result: 7 }],
    });
    expect((await undo.begin('pay')).body.result).toBe(7);
    for (const refused of [undo.begin('ship'), undo.wait('w', 'signal'), undo.store('pay', { result: 1 })])
      expect(refusal(await refused)).toEqual([409, expect.stringContaining('being undone')]);
    expect((await undo.call('POST', '/undo')).body).toMatchObject({ result: 7, stepKey: idempotencyKey });
    await undo.store('pay', { result: null });
    expect((await undo.call('POST', '/undo')).status).toBe(204);
    undo.exit(0);
    expect((await undo.ended()).state).toBe('succeeded');
  });

  test('G13: does not succeed for a program that ignores it', async () => {
    const { undo } = await undoing();
    undo.exit(0);
    expect((await api.reasonIs(undo, 'diverged')).message).toContain('"pay" cannot be undone');
  });
});

describe('events', () => {
  test('are stored in order, one or many at a time', async () => {
    const attempt = await start();
    await attempt.send({ type: 'log', message: 'Began', fields: { n: 1 } });
    await attempt.send([
      { type: 'text', text: 'Hello' },
      { type: 'progress', fraction: 0.5, note: 'Half' },
    ]);
    attempt.exit(0);
    expect((await api.eventsOf(attempt)).slice(2, -1).map(({ data }) => data)).toEqual([
      { message: 'Began', fields: { n: 1 } },
      { text: 'Hello' },
      { fraction: 0.5, note: 'Half' },
    ]);
  });

  test('past the limits, text is refused, and a last line says that logs are dropped', async () => {
    const attempt = await start();
    const half = { type: 'text', text: 'x'.repeat(LIMITS.payloadBytes / 2 + 1) };
    expect([(await attempt.send(half)).status, (await attempt.send(half)).status]).toEqual([204, 413]);
    const lines = Array(1000).fill({ type: 'log', message: 'line' });
    for (let sent = 0; sent < LIMITS.logsPerAttempt + 2000; sent += lines.length) await attempt.send(lines);
    attempt.exit(0);
    const logs = (await api.eventsOf(attempt)).filter(({ type }) => type === 'log');
    expect([logs.length, logs.at(-1).data.message]).toEqual([
      LIMITS.logsPerAttempt + 1,
      expect.stringContaining('dropped'),
    ]);
  });
});

test('a credential that the program has read is kept out of all that it sends', async () => {
  const attempt = await start();
  await attempt.call('GET', '/credentials/crm');
  await attempt.send([
    { type: 'log', message: SECRET },
    { type: 'text', text: SECRET },
  ]);
  await attempt.step('failed', { error: SECRET });
  const refused = [
    await attempt.step('result', { result: [SECRET] }),
    await attempt.store(SECRET, { result: 1 }),
    await attempt.begin(SECRET),
    await attempt.wait('review', 'approval', { data: SECRET }),
    await attempt.end({ continueWith: SECRET }),
  ];
  expect(refused.map(({ status }) => status)).toEqual([422, 422, 422, 422, 422]);
  await attempt.end({ output: SECRET });
  const kept = [await attempt.ended(), await api.stepsOf(attempt), await api.eventsOf(attempt)];
  expect(JSON.stringify(kept)).not.toContain(SECRET);
  expect(kept[0].error.code).toBe('invalid_output');
  expect(kept[1].map(({ name, state }) => `${name} ${state}`)).toEqual(['failed failed', 'result failed']);
});

test("a command's posted output is checked against its schema", async () => {
  const attempt = await start({ agent: 'typed' });
  await attempt.end({ output: 'one' });
  expect((await attempt.ended()).error).toEqual({
    code: 'invalid_output',
    message: 'output: must be integer',
  });
});

test('bad input is refused with its cause, and changes nothing', async () => {
  const attempt = await start();
  const cases = [
    [() => attempt.end({ parked: true }), 409, 'waits for nothing'],
    [() => attempt.end({ parked: true, output: 1 }), 400, 'either'],
    [() => attempt.end({ error: 'no', step: 'absent' }), 400, '"absent"'],
    [() => attempt.begin('a', { undos: true }), 400, 'undos'],
    [() => attempt.begin('x'.repeat(LIMITS.nameChars + 1)), 400, 'name'],
    [() => attempt.store('a', { result: 1 }), 409, 'has not begun'],
    [() => attempt.store('a', {}), 400, 'either'],
    [() => attempt.store('a', { error: { message: 'no', taskCode: 'timeout' } }), 400, 'error'],
    [() => attempt.wait('w', 'undo'), 400, 'kind'],
    [() => attempt.wait('w', 'sleep', { duration: 'soon' }), 400, 'duration'],
    [() => attempt.wait('w', 'call', { agent: 'nobody' }), 422, 'nobody'],
    [() => attempt.send({ type: 'progress', fraction: 2 }), 400, 'fraction'],
    [() => attempt.call('POST', '/undo'), 409, 'not being undone'],
  ];
  for (const [send, status, cause] of cases)
    expect(refusal(await send())).toEqual([status, expect.stringContaining(cause)]);
  expect(await namesOf(attempt)).toEqual([]);

  expect((await attempt.wait('w', 'signal')).status).toBe(202);
  await attempt.begin('pay');
  expect(refusal(await attempt.end({ parked: true }))).toEqual([
    409,
    expect.stringContaining('"pay" has begun'),
  ]);
  await attempt.store('pay', { result: 1 });
  expect((await attempt.end({ parked: true })).status).toBe(204);

  const stale = [attempt.begin('b'), attempt.store('b', { result: 1 }), attempt.end({ output: 1 })];
  expect((await Promise.all(stale)).map(({ status }) => status)).toEqual([401, 401, 401]);
  expect([await namesOf(attempt), (await api.client.get(attempt.id)).state]).toEqual([
    ['pay', 'w'],
    'waiting',
  ]);
});
