import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../support/process.mjs';
import { AGENTS, KEY, ROOT, Stack } from '../support/stack.js';

let stack, api;

beforeAll(async () => {
  stack = await Stack.create();
  api = await stack.supervisor();
});
afterAll(() => stack.stop());

/** An agent whose hooks keep a diary, and obey the files that a test puts beside it. */
async function startKeeper(name, extra = '') {
  const folder = stack.write({
    'keeper.ts': `
      import { appendFileSync, existsSync } from 'node:fs';
      const beside = (file: string) => new URL(file, import.meta.url);
      const note = (what: string) => appendFileSync(beside('diary'), what + ' ' + Date.now() + '\\n');
      let count = 0;
      export default {
        name: '${name}', healthEvery: 50, ${extra}
        async start({ signal }) {
          note('start');
          if (existsSync(beside('broken'))) throw new Error('no licence');
          signal.addEventListener('abort', () => note('aborted'));
        },
        health: () => !existsSync(beside('ill')),
        stop: () => note('stop'),
        async run({ gate }, ctx) {
          ctx.log('running');
          while (gate && !existsSync(gate)) await new Promise((go) => setTimeout(go, 10));
          return { count: ++count, pid: process.pid };
        },
      };`,
  });
  const worker = await stack.worker(api, folder);
  await api.online(name);
  const entries = () =>
    readFileSync(join(folder, 'diary'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split(' '));
  return {
    worker,
    entries,
    diary: () => entries().map(([what]) => what),
    set: (file) => stack.write({ [file]: '' }, folder),
    clear: (file) => rmSync(join(folder, file)),
    condition: async () => (await api.client.workers()).items.find(({ pid }) => pid === worker.pid).agents[0],
  };
}

test('it keeps its state between tasks, and is started and stopped once', async () => {
  const { worker, diary } = await startKeeper('counter');
  const counts = [];
  for (let task = 0; task < 3; task++) counts.push((await api.client.run({ agent: 'counter' })).count);
  expect(counts).toEqual([1, 2, 3]);
  expect(await worker.stop()).toBe(0);
  expect(diary()).toEqual(['start', 'aborted', 'stop']);
});

test('failed health checks restart it, and a start that fails is tried again ever more slowly', async () => {
  const keeper = await startKeeper('patient');
  keeper.set('broken');
  keeper.set('ill');
  await until(async () => (await keeper.condition()).restarts >= 4);
  expect(keeper.diary().slice(0, 4)).toEqual(['start', 'aborted', 'stop', 'start']);

  const task = await api.client.submit({ agent: 'patient' });
  expect(task.reason).toEqual({
    code: 'starting',
    message: expect.stringContaining('start() threw: no licence'),
  });
  expect((await api.client.agent('patient')).status).toBe('offline');
  keeper.clear('ill');
  keeper.clear('broken');
  expect(await api.client.wait(task.id)).toMatchObject({ attempt: 1, output: { count: 1 } });

  const starts = keeper
    .entries()
    .filter(([what]) => what === 'start')
    .map(([, at]) => Number(at));
  expect(starts[4] - starts[3]).toBeGreaterThanOrEqual(800);
  await keeper.worker.stop();
});

test('an agent that cannot start does not keep down the others in its file', async () => {
  const source = `export default [
    { name: 'sound', run: () => 1 },
    { name: 'unsound', run: () => 1, start() { throw new Error('no db'); } },
  ];`;
  const worker = await stack.worker(api, stack.write({ 'pair.js': source }));
  expect(await api.client.run({ agent: 'sound' })).toBe(1);
  const task = await api.client.submit({ agent: 'unsound' });
  await until(async () => (await api.client.get(task.id)).reason.message.includes('start() threw: no db'));
  await worker.stop();
});

test('the registry follows a deploy, and a rollback', async () => {
  const deploy = (version) =>
    stack.worker(
      api,
      stack.write({ 'a.js': `export default { name: 'app', version: ${version}, run() {} }` }),
    );
  const [newer, older] = [await deploy(2), await deploy(1)];
  expect((await api.client.agent('app')).version).toBe(2);
  await newer.stop();
  await until(async () => (await api.client.agent('app')).version === 1);
  await older.stop();
});

test('a host that is killed comes back', async () => {
  const { worker, condition } = await startKeeper('phoenix');
  const { pid } = await api.client.run({ agent: 'phoenix' });
  process.kill(pid, 'SIGKILL');
  await until(async () => (await condition()).restarts === 1);
  expect((await api.client.run({ agent: 'phoenix' })).pid).not.toBe(pid);
  await worker.stop();
});

test('when every slot is busy, dynamic copies take as many tasks as overflow allows', async () => {
  const { worker, diary } = await startKeeper('busy', 'concurrency: 1, overflow: 1,');
  const gates = [stack.gate(), stack.gate()];
  const tasks = [];
  for (const { path } of gates) {
    tasks.push(await api.client.submit({ agent: 'busy', input: { gate: path } }));
    await api.logged(tasks.at(-1), 'running');
  }
  const third = await api.client.submit({ agent: 'busy' });
  expect(third.reason.code).toBe('no_slot');

  gates[0].open();
  expect(await api.client.wait(third.id)).toMatchObject({ mode: 'persistent', output: { count: 2 } });
  gates[1].open();
  expect(await api.client.wait(tasks[1].id)).toMatchObject({
    mode: 'dynamic',
    routing: expect.stringMatching(/Every slot was busy, so a dynamic copy/),
    output: { count: 1 },
  });
  expect(diary()).toEqual(['start', 'start', 'aborted', 'stop']);
  await worker.stop();
});

test('SIGTERM lets running tasks finish, takes no new ones, and then stops the agent', async () => {
  const { worker, diary } = await startKeeper('leaver');
  const gate = stack.gate();
  const running = await api.client.submit({ agent: 'leaver', input: { gate: gate.path } });
  await api.logged(running, 'running');
  worker.signal('SIGTERM');
  const statusOf = async () =>
    (await api.client.workers()).items.find(({ pid }) => pid === worker.pid).status;
  await until(async () => (await statusOf()) === 'draining');
  const late = await api.client.submit({ agent: 'leaver' });
  expect(diary()).toEqual(['start']);

  gate.open();
  expect(await worker.exited).toBe(0);
  expect(await api.client.get(running.id)).toMatchObject({ state: 'succeeded', attempt: 1 });
  expect(await api.client.get(late.id)).toMatchObject({ attempt: 0, reason: { code: 'no_worker' } });
  await until(async () => (await statusOf()) === 'stopped');
  expect(diary()).toEqual(['start', 'aborted', 'stop']);
});

test('a task that outlasts the drain is handed back, and spends no retry', async () => {
  const worker = await stack.worker(api, AGENTS, { GODMODE_DRAIN: '100ms' });
  const gate = stack.gate();
  const task = await api.client.submit({
    agent: 'puppet',
    input: { gate: gate.path },
    retry: { attempts: 1 },
  });
  await api.logged(task, 'waiting');
  expect(await worker.stop()).toBe(0);
  gate.open();
  const next = await stack.worker(api);
  expect((await api.client.wait(task.id)).state).toBe('succeeded');
  expect((await api.attemptsOf(task)).map(({ outcome }) => outcome)).toEqual(['released', 'succeeded']);
  await next.stop();
});

test("createWorker runs agents in a user's own program, and start can submit tasks", async () => {
  const stopped = stack.gate().path;
  const program = `
    import { writeFileSync } from 'node:fs';
    import { createWorker } from 'godmode/sdk';
    const worker = await createWorker({
      agents: [{
        name: 'inside',
        start: ({ client }) => client.submit({ agent: 'inside', input: 21, tenant: 'inside' }),
        stop: () => writeFileSync(${JSON.stringify(stopped)}, ''),
        run: (input) => ({ twice: input * 2, pid: process.pid }),
      }],
    });
    process.once('SIGTERM', () => worker.stop());
    console.log('connected');`;
  const env = { GODMODE_URL: api.url, GODMODE_KEY: KEY };
  const own = stack.start(process.execPath, ['--input-type=module', '-e', program], { cwd: ROOT, env });
  await own.printed('connected');
  const task = await until(
    async () => (await api.client.list({ tenant: 'inside', state: 'succeeded' })).items[0],
  );
  expect(task.output).toEqual({ twice: 42, pid: own.pid });
  expect(await own.stop()).toBe(0);
  expect(existsSync(stopped)).toBe(true);
});
