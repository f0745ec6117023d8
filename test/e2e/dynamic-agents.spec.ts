import { existsSync } from 'node:fs';
import { isAlive } from '../support/alive.js';
import { behavesAsALauncher, LAUNCHER_AGENTS, shell } from '../support/launchers.js';
import { until } from '../support/process.mjs';
import { script, scriptedAgent } from '../support/scripted.js';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

describeWith(['procfs'], 'dynamic agents', () => {
  let stack, api, folder, worker;

  beforeAll(async () => {
    stack = await Stack.create();
    api = await stack.supervisor();
    folder = stack.write({ ...LAUNCHER_AGENTS, 'host.js': scriptedAgent({ name: 'host' }) });
    worker = await stack.worker(api, folder, { NAMED: 'yes', UNNAMED: 'no' });
  });
  afterAll(() => stack.stop());

  behavesAsALauncher(() => ({ api, folder, url: api.url }));

  test('a runner was started before its task arrived', async () => {
    const task = await until(async () => {
      const ended = await api.finish(script('boxed', 'return Date.now() - process.uptime() * 1000'));
      return ended.output < Date.parse(ended.createdAt) && ended;
    }, 10_000);
    expect(task.mode).toBe('dynamic');
  });

  test("a host sees the worker's variables, but never God Mode's own secrets", async () => {
    const inHost = await api.client.run(script('host', 'return Object.keys(process.env)'));
    expect(inHost).toContain('UNNAMED');
    expect(inHost.filter((name) => /^GODMODE_.*(KEY|SECRET)/.test(name))).toEqual([]);
  });

  describe('a command', () => {
    // One child stays in the process group, and one leaves it as a daemon does.
    const SPAWN = 'sleep 600 & a=$!; setsid sleep 600 & echo $$ $a $! $TMPDIR >&2; echo spawned >&2;';

    async function spawned(task) {
      await api.logged(task, 'spawned');
      const words = (await api.eventsOf(task, { follow: false }))
        .find(({ type }) => type === 'log')
        .data.message.split(' ');
      return () => [
        ...words.slice(0, 3).filter(isAlive),
        ...words.slice(3).filter((scratch) => existsSync(scratch)),
      ];
    }

    test.each([
      ['succeeds', 'true', {}, 'succeeded'],
      ['ignores its timeout', "trap '' TERM; sleep 600", { timeout: 2000, retry: { attempts: 1 } }, 'failed'],
    ])('that %s leaves no process and no folder', async (_name, then, rest, state) => {
      const task = await api.client.submit(shell(`${SPAWN} ${then}`, rest));
      const leftovers = await spawned(task);
      expect((await api.client.wait(task.id)).state).toBe(state);
      await until(() => leftovers().length === 0);
    });

    test('no child outlives a worker that is killed, however busy it is', async () => {
      const leftovers = await spawned(await api.client.submit(shell(`${SPAWN} sleep 600`)));
      const pids = [];
      for (const agent of ['boxed', 'host']) {
        const task = await api.client.submit(
          script(agent, 'ctx.log("here", { pid: process.pid }); for (;;);'),
        );
        pids.push((await api.logged(task, 'here')).data.fields.pid);
      }
      expect([leftovers().length, pids.filter(isAlive).length]).toEqual([4, 2]);
      await worker.stop('SIGKILL');
      await until(() => leftovers().length === 0 && !pids.some(isAlive));
    });
  });
});
