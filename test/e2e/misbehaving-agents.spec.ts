import { until } from '../support/process.mjs';
import { script, scriptedAgent } from '../support/scripted.js';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

let stack, api;

beforeAll(async () => {
  stack = await Stack.create();
  api = await stack.supervisor();
  const sandbox = { memory: '200MB' };
  const folder = stack.write({
    'persistent.js': scriptedAgent({ name: 'persistent', sandbox }),
    'dynamic.js': scriptedAgent({ name: 'dynamic', mode: 'dynamic', sandbox }),
    'shared.js': scriptedAgent({ name: 'shared', sandbox }),
    'killer.js': scriptedAgent({ name: 'killer' }),
  });
  await stack.worker(api, folder);
});
afterAll(() => stack.stop());

async function expectFailure(agent, code, errorCode, message, rest) {
  const task = await api.finish(script(agent, code, rest));
  expect(task).toMatchObject({
    state: 'failed',
    attempt: 1,
    error: { code: errorCode, message: expect.stringMatching(message) },
  });
  expect(await api.client.run(script(agent, 'return 1'))).toBe(1);
}

describe.each(['persistent', 'dynamic'])('a %s handler that', (agent) => {
  test.each([
    ['throws a string', 'throw "oops"', 'agent_error', /not an Error was thrown: oops/],
    ['throws undefined', 'throw undefined', 'agent_error', /not an Error was thrown: undefined/],
    ['throws a circular object', 'const a = { code: 7 }; a.a = a; throw a', 'agent_error', /code: 7/],
    [
      'throws what cannot be read',
      'const { proxy, revoke } = Proxy.revocable({}, {}); revoke(); throw proxy',
      'agent_error',
      /cannot be read/,
    ],
    [
      'throws NUL and a long message',
      'throw new Error("a\\0" + "😀".repeat(1e6))',
      'agent_error',
      /^a.{16000,16400}…$/s,
    ],
    ['returns something circular', 'const a = {}; a.self = a; return a', 'invalid_output', /circular/],
    ['returns a BigInt', 'return 1n', 'invalid_output', /BigInt/],
    [
      'returns something too deep',
      'return JSON.parse("[".repeat(101) + "]".repeat(101))',
      'invalid_output',
      /100 levels/,
    ],
    ['returns something oversized', 'return "é".repeat(2.2e6)', 'too_large', /4MB/],
    ['calls process.exit', 'await null; process.exit(3)', 'agent_error', /process\.exit\(3\)/],
    [
      'leaks a rejection',
      'Promise.reject(new Error("leak")); return 1',
      'agent_error',
      /nothing awaited it: leak/,
    ],
    [
      'throws from a timer',
      'setTimeout(() => { throw new Error("late") }); await new Promise(() => {})',
      'agent_error',
      /nothing could catch it: late/,
    ],
    [
      'fills the heap',
      'const all = []; for (;;) all.push(new Array(1e5).fill(0.5))',
      'out_of_memory',
      /200MB.*sandbox\.memory/,
    ],
  ])('%s fails its task, and the next one runs', (_name, code, errorCode, message) =>
    expectFailure(agent, code, errorCode, message),
  );

  test.each([
    ['spins for ever', 'for (;;);'],
    ['never returns', 'await new Promise(() => {})'],
  ])('%s is timed out', (_name, code) =>
    expectFailure(agent, code, 'timeout', /timeout of 300ms/, { timeout: 300 }),
  );

  describeWith(['procfs'], `takes memory outside the heap (${agent})`, () => {
    test('is stopped', async () => {
      const code = 'const all = []; while (all.length < 40) all.push(Buffer.alloc(1e7, 1)); for (;;);';
      await expectFailure(agent, code, 'out_of_memory', /200MB/);
    });
  });

  test('logs and emits without end is cut off, and still succeeds', async () => {
    const code = `
      for (let i = 0; i < 50; i++) ctx.emit('x'.repeat(1e5));
      for (let i = 0; i < 1e6; i++) ctx.log('line');
      return 'done'`;
    const task = await api.finish(script(agent, code));
    const events = await api.eventsOf(task);
    const logs = events.filter(({ type }) => type === 'log');
    expect([task.output, logs.length]).toEqual(['done', 10_001]);
    expect(logs.at(-1).data.message).toMatch(/The rest are dropped/);
    expect(events.reduce((sum, { data }) => sum + (data.text?.length ?? 0), 0)).toBe(41e5);
  });

  const sending = (text) => `require('fs').writeSync(4, ${JSON.stringify(`${text}\n`)});`;

  test('sends its worker messages that make no sense disturbs nothing', async () => {
    const nonsense = ['{"type": "end"}', '7', 'null', '[{"type": "span", "span": {}}]'];
    expect(await api.client.run(script(agent, `${nonsense.map(sending).join('')} return 1`))).toBe(1);
  });
});

test.each([
  ['is not JSON', 'fs.writeSync(4, "{]\\n")', /not JSON/],
  [
    'has no end',
    'const x = Buffer.alloc(1e5, "x"); for (;;) try { fs.writeSync(4, x) } catch {}',
    /too long/,
  ],
])('a runner that sends a line that %s is killed, and its worker is not', async (_name, code, message) => {
  const waiting = `const fs = require('fs'); ${code}; await new Promise(() => {})`;
  await expectFailure('dynamic', waiting, 'agent_error', message);
});

describe('the neighbours in a host', () => {
  async function neighbour() {
    const gate = stack.gate();
    const code = `
      ctx.log('waiting');
      while (!require('fs').existsSync(${JSON.stringify(gate.path)})) await new Promise((go) => setTimeout(go, 10));
      return 'fine'`;
    const task = await api.client.submit(script('shared', code));
    await api.logged(task, 'waiting');
    return async () => {
      gate.open();
      expect((await api.client.wait(task.id)).output).toBe('fine');
      return (await api.attemptsOf(task)).map(({ outcome }) => outcome);
    };
  }

  test.each([
    ['exits', 'process.exit(1)', 'agent_error'],
    ['spins', 'for (;;);', 'timeout'],
  ])('are lost, not failed, when one %s', async (_name, code, errorCode) => {
    const finish = await neighbour();
    expect((await api.finish(script('shared', code, { timeout: 500 }))).error.code).toBe(errorCode);
    expect(await finish()).toEqual(['lost', 'succeeded']);
  });

  test('are parted after two deaths, so that the one that eats memory is blamed', async () => {
    const gate = stack.gate();
    const wait = `while (!require('fs').existsSync(${JSON.stringify(gate.path)})) await new Promise((go) => setTimeout(go, 10));`;
    const hog =
      'await new Promise((go) => setTimeout(go, 200)); for (const all = []; ; ) all.push(new Array(1e5).fill(0.5))';
    const [innocent, guilty] = await api.client.submitBatch([script('shared', wait), script('shared', hog)]);
    await until(
      async () => (await api.attemptsOf(guilty)).filter(({ outcome }) => outcome === 'lost').length === 2,
    );
    gate.open();
    expect((await api.client.wait(guilty.id)).error.code).toBe('out_of_memory');
    expect((await api.client.wait(innocent.id)).state).toBe('succeeded');
  });

  test('that have not begun are handed back at their timeout, and a blocking one is left alone', async () => {
    const gate = stack.gate();
    const block = `ctx.log('blocking'); while (!require('fs').existsSync(${JSON.stringify(gate.path)}));`;
    const blocker = await api.client.submit(script('shared', block));
    await api.logged(blocker, 'blocking');
    const late = await api.client.submit(script('shared', 'return 1', { timeout: 300 }));
    await until(async () => (await api.attemptsOf(late))[0].outcome === 'released');
    gate.open();
    expect(await api.client.wait(blocker.id)).toMatchObject({ state: 'succeeded', attempt: 1 });
    expect((await api.client.wait(late.id)).output).toBe(1);
  });

  test.each([
    ['leaks a rejection', 'Promise.reject(new Error("leak"))'],
    [
      'ignores its abort without blocking',
      'await new Promise((go) => setTimeout(go, 4000)); ctx.log("late")',
    ],
  ])('and its state are untouched when one %s', async (_name, code) => {
    await api.client.run(script('shared', 'state.kept = true'));
    const finish = await neighbour();
    expect((await api.finish(script('shared', code, { timeout: 500 }))).state).toBe('failed');
    expect(await finish()).toEqual(['succeeded']);
    expect(await api.client.run(script('shared', 'return state.kept'))).toBe(true);
  });
});

test('a task that kills its host every time still ends', async () => {
  const task = await api.finish(script('killer', 'process.kill(process.pid, "SIGKILL")'));
  expect(task).toMatchObject({
    state: 'failed',
    attempt: 10,
    error: { code: 'worker_lost', message: expect.stringMatching(/SIGKILL.*lost 10 times/) },
  });
});
