import { randomBytes } from 'node:crypto';
import { LIMITS } from '#protocol';
import { openDesk } from '../support/desk.js';
import { apiAt, Stack } from '../support/stack.js';
import { textOf } from '../support/text.js';

const SECRET = 'a-credential-to-keep';
const HOLD = { prefer: 'wait=60' };
let stack, api, other, desk;

beforeAll(async () => {
  desk = await openDesk();
  stack = await Stack.create(['postgres', 'redis']);
  api = await stack.supervisor();
  other = await stack.supervisor();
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

/** The next attempt of the task, which has read its record. Its requests go to the two replicas in turn. */
async function attemptOf({ id }) {
  const { key, ...process } = await desk.next({ id });
  let requests = 0;
  const call = (method, path, body, headers) =>
    apiAt([api, other][requests++ % 2].url, key).http(method, `/v1/attempt${path}`, { body, headers });
  const record = (await call('GET', '/record')).body;
  const place = { sent: 0, after: record.position, held: undefined };
  async function send(...messages) {
    const answer = await call('POST', '/reports', { messages, ...place });
    if (answer.status !== 200) return answer;
    const positions = answer.body.steps.map(({ position }) => position ?? 0);
    place.sent += messages.length;
    Object.assign(place, { after: Math.max(place.after, ...positions), held: answer.body.held });
    return answer;
  }
  return {
    ...process,
    id,
    record,
    call,
    send,
    next: () => call('POST', '/reports', { after: place.after }, HOLD),
    end: (outcome, rest) => call('POST', '/outcome', { outcome, held: place.held, ...rest }),
    ended: () => api.client.wait(id),
  };
}

const start = async (request) =>
  attemptOf(
    await api.client.submit({ agent: 'program', input: desk.input, retry: { attempts: 1 }, ...request }),
  );

const step = (name, value, failed = false) => ({
  type: 'step',
  name,
  result: JSON.stringify(value),
  failed,
  ms: 1,
});
const wait = (name, kind, request = {}) => ({ type: 'wait', name, kind, request: JSON.stringify(request) });
const text = (piece) => ({ type: 'text', text: piece });
const succeeded = (value) => ({ kind: 'succeeded', output: JSON.stringify(value) });
const failed = (rest) => ({
  kind: 'failed',
  error: { code: 'agent_error', message: 'No.' },
  retryable: true,
  ...rest,
});
const parked = (seen) => ({ kind: 'parked', seen, waits: [] });
const refusal = ({ status, body }) => [status, body?.detail];
const outcomesOf = async (task) => (await api.attemptsOf(task)).map(({ outcome }) => outcome);
const typesOf = async (task) => (await api.eventsOf(task)).map(({ type }) => type);

describe('reports', () => {
  test('steps come back in order, and the next attempt gets them in its record', async () => {
    const first = await start();
    expect(first.record).toMatchObject({
      task: { id: first.id, attempt: 1, agent: 'program', handler: 'run' },
      input: JSON.stringify(desk.input),
      timeoutMs: 600_000,
      position: 0,
    });
    expect(first.record.token).toBeUndefined();
    const { body } = await first.send(step('b', 1), step('a', { x: 2 }), wait('go', 'signal'));
    expect(body.steps).toMatchObject([
      { name: 'b', position: 1, outcome: 'succeeded', result: '1' },
      { name: 'a', position: 2, result: '{"x":2}' },
    ]);
    expect((await first.end(parked(2))).status).toBe(204);
    await api.client.signal(first.id, 'go', 7);

    const second = await attemptOf(first);
    expect(second.record).toMatchObject({
      steps: [{ name: 'b' }, { name: 'a' }, { name: 'go', kind: 'signal', position: 3 }],
      stepsSeen: 2,
      position: 3,
      past: { wasInterrupted: false },
    });
    await second.end(succeeded('done'));
    expect(await second.ended()).toMatchObject({ state: 'succeeded', output: 'done' });
  });

  test('a request that is repeated, even at once and with more, stores each message once', async () => {
    const attempt = await start();
    const child = wait('child', 'detach', { tasks: [{ agent: 'echo' }] });
    const messages = [{ type: 'log', message: 'Hello' }, text('Hi'), step('a', 1), child];
    const post = (body) => attempt.call('POST', '/reports', { after: 0, ...body });
    await Promise.all([1, 2, 3].map(() => post({ messages })));
    const { body } = await post({ messages: [...messages.slice(2), step('b', 2)], sent: 2 });
    expect(body.steps.map(({ name, position }) => [name, position])).toEqual([
      ['a', 1],
      ['child', 2],
      ['b', 3],
    ]);
    expect(refusal(await post({ messages, sent: 6 }))).toEqual([409, expect.stringContaining('only 5')]);
    await attempt.end(succeeded(null));
    expect((await typesOf(attempt)).filter((type) => ['log', 'text'].includes(type))).toEqual([
      'log',
      'text',
    ]);
  });

  test('a held request is answered when a wait ends, and is 401 when the task is cancelled', async () => {
    const attempt = await start();
    await attempt.send(wait('child', 'call', { tasks: [{ agent: 'echo', input: 5 }] }));
    expect((await attempt.call('POST', '/reports', { after: 0 }, HOLD)).body.steps).toMatchObject([
      { name: 'child', result: '5' },
    ]);
    await attempt.send(wait('never', 'signal'));
    const held = attempt.next();
    await api.client.cancel(attempt.id);
    expect((await held).status).toBe(401);
  });

  test('results of the largest size are stored, and come back a page at a time', async () => {
    const attempt = await start();
    const large = () =>
      randomBytes(LIMITS.payloadBytes)
        .toString('base64')
        .slice(0, LIMITS.payloadBytes - 2);
    const { body } = await attempt.send(...[1, 2, 3, 4, 5, 6, 7].map((n) => step(`s${n}`, large())));
    expect(body.steps.length).toBeLessThan(7);
    expect([...body.steps, ...(await attempt.next()).body.steps].map(({ position }) => position)).toEqual([
      1, 2, 3, 4, 5, 6, 7,
    ]);
    const huge = { after: 0, messages: [text('x'.repeat(LIMITS.reportsBytes))] };
    expect(refusal(await attempt.call('POST', '/reports', huge))).toEqual([
      413,
      expect.stringContaining('36MB'),
    ]);
    await attempt.end(succeeded(null));
  });

  test('the limit on logs holds over requests and replicas', async () => {
    const attempt = await start();
    const lines = Array.from({ length: LIMITS.pageItems }, () => ({ type: 'log', message: 'Again' }));
    for (let sent = 0; sent <= LIMITS.logsPerAttempt; sent += lines.length) await attempt.send(...lines);
    await attempt.end(succeeded(null));
    expect((await typesOf(attempt)).filter((type) => type === 'log')).toHaveLength(LIMITS.logsPerAttempt + 1);
  });

  test.each([
    { ...step('a', 1), result: '{' },
    step('a', null, true),
    step('a', { message: 'No.', taskCode: 'unheard of' }, true),
  ])('a result that cannot be read is refused, and nothing of its request is stored: %j', async (message) => {
    const attempt = await start();
    expect(refusal(await attempt.send(step('fine', 1), message))).toEqual([
      400,
      expect.stringContaining('messages[1].result'),
    ]);
    expect((await attempt.send(step('fine', 2))).body.steps).toMatchObject([{ position: 1, result: '2' }]);
    await attempt.end(succeeded(null));
  });
});

describe('outcomes', () => {
  test("an output is checked against the agent's schema", async () => {
    const attempt = await start({ agent: 'typed' });
    await attempt.end(succeeded('seven'));
    expect((await attempt.ended()).error.code).toBe('invalid_output');
  });

  test('a successor starts with its input', async () => {
    const attempt = await start();
    await attempt.end({ ...succeeded(null), successor: { input: JSON.stringify({ ...desk.input, n: 2 }) } });
    const next = await attemptOf({ id: (await api.client.get(attempt.id)).continuedAs });
    expect(JSON.parse(next.record.input).n).toBe(2);
    await next.end(succeeded(null));
  });

  test('a retry runs the steps of `redo` again, and gives one that is owed a new position', async () => {
    const first = await start({ retry: { attempts: 2, backoff: 1 } });
    await first.send(step('a', { message: 'No.' }, true), step('b', 1));
    await first.end(failed({ redo: ['a'], owed: ['b'], given: 1 }));
    const second = await attemptOf(first);
    expect(second.record).toMatchObject({ steps: [{ name: 'b', rule: 'owed' }], past: { retried: ['a'] } });
    expect((await second.send({ type: 'reposition', name: 'b' })).body.steps).toMatchObject([
      { name: 'b', position: 3 },
    ]);
    await second.end({ kind: 'diverged', step: 'b', message: 'It went elsewhere.' });
    await api.reasonIs(second, 'diverged');
  });

  test('no retry starts while a step may still run in the program', async () => {
    const first = await start({
      input: { ...desk.input, isStubborn: true },
      retry: { attempts: 2, backoff: 1 },
    });
    let hasExited = false;
    void first.exited.then(() => (hasExited = true));
    await first.end(failed(), { lingers: true });
    const second = await attemptOf(first);
    expect(hasExited).toBe(true);
    await second.end(succeeded(null));
  });

  test('a program cannot be run again for ever at no cost', async () => {
    let attempt = await start();
    expect(refusal(await attempt.end(parked(0)))).toEqual([
      409,
      expect.stringContaining('waits for nothing'),
    ]);
    for (let losses = 1; ; losses++) {
      await attempt.end(
        losses % 2
          ? { kind: 'released', message: 'Again.' }
          : { kind: 'lost', message: 'Again.', isBystander: true },
      );
      if (losses === 10) break;
      attempt = await attemptOf(attempt);
    }
    expect((await attempt.ended()).error.code).toBe('worker_lost');
  });

  test.each([0, 99])(
    'it runs again only for a step that is new to it, whatever it says it has seen: %i',
    async (seen) => {
      const first = await start();
      await first.send(step('a', 1), wait('never', 'signal'));
      await first.end(parked(0));
      await (await attemptOf(first)).end(parked(seen));
      expect((await api.client.get(first.id)).state).toBe('waiting');
      expect(await outcomesOf(first)).toEqual(['parked', 'parked']);
    },
  );

  test('an exit with no outcome is a failure, even with the code 0', async () => {
    const attempt = await start();
    attempt.exit(0);
    expect((await attempt.ended()).error.message).toContain('without POST /v1/attempt/outcome');
  });

  test('an undo gets the record of its origin, and succeeds only once its steps are undone', async () => {
    const attempt = await start();
    expect((await attempt.send({ type: 'begin', name: 'pay' })).body.steps).toEqual([
      { name: 'pay', kind: 'step', position: null },
    ]);
    await attempt.send(step('pay', 'receipt'));
    await attempt.end(failed());
    const undo = { id: (await attempt.ended()).undo.taskId };

    const early = await attemptOf(undo);
    expect(early.record).toMatchObject({
      task: { handler: 'undo' },
      origin: {
        task: { id: attempt.id },
        steps: [{ name: 'pay', result: '"receipt"' }],
        past: { undoable: [{ name: 'pay', hasChildren: false }] },
      },
    });
    await early.end(failed());
    const second = await attemptOf(undo);
    await second.send(step('pay', null));
    await second.end(succeeded(null));
    expect((await second.ended()).state).toBe('succeeded');
  });

  test('an undo that claims success with a step left has diverged', async () => {
    const attempt = await start();
    await attempt.send({ type: 'begin', name: 'pay' });
    await attempt.end(failed());
    const undo = await attemptOf({ id: (await attempt.ended()).undo.taskId });
    await undo.end(succeeded(null));
    await api.reasonIs(undo, 'diverged');
  });
});

describe('a credential that the attempt has read', () => {
  async function startWithCredential() {
    const attempt = await start();
    await attempt.call('GET', '/credentials/crm');
    return attempt;
  }

  test('fails the step whose result holds it, and is replaced in errors and logs', async () => {
    const attempt = await startWithCredential();
    const { body } = await attempt.send(
      { type: 'log', message: `With ${SECRET}` },
      step('fetch', { headers: [btoa(SECRET)] }),
      step('send', { message: `401 for ${SECRET}` }, true),
    );
    expect(body.steps.map(({ outcome, result }) => [outcome, JSON.parse(result)])).toEqual([
      [
        'failed',
        {
          taskCode: 'invalid_output',
          retryable: false,
          message: expect.stringContaining('"fetch" has run, but result.headers[0] holds'),
        },
      ],
      ['failed', { message: '401 for [credential]' }],
    ]);
    await attempt.end(failed({ error: { code: 'agent_error', message: SECRET } }));
    expect((await attempt.ended()).error.message).toBe('[credential]');
    expect(JSON.stringify(await api.eventsOf(attempt))).not.toContain(SECRET);
  });

  test('is replaced in text that is split over requests, and a reset still takes back the right text', async () => {
    const attempt = await startWithCredential();
    for (const piece of ['Use a-cre', 'd', 'ential-to-keep as a', ' key, a']) await attempt.send(text(piece));
    await attempt.send(text(' void piece, a'));
    await attempt.send({ type: 'reset', from: 4 }, text('nd a'));
    await attempt.end(succeeded(null));
    expect(textOf(await api.eventsOf(attempt))).toBe('Use [credential] as a key, and a');
  });

  test.each([
    ['a name', (attempt) => attempt.send(step(`as ${SECRET}`, 1)), 'step_conflict'],
    ['a request', (attempt) => attempt.send(wait('ok?', 'approval', { summary: SECRET })), 'invalid_input'],
    ['the output', (attempt) => attempt.end(succeeded({ SECRET })), 'invalid_output'],
    [
      "a successor's input",
      (attempt) => attempt.end({ ...succeeded(null), successor: { input: `"${SECRET}"` } }),
      'invalid_input',
    ],
  ])('in %s fails the task', async (_where, leak, code) => {
    const attempt = await startWithCredential();
    await leak(attempt);
    expect((await attempt.ended()).error).toMatchObject({
      code,
      message: expect.stringContaining('value of a credential'),
    });
    expect(await api.stepsOf(attempt)).toEqual([]);
  });
});
