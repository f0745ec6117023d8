import { existsSync } from 'node:fs';
import { isAlive, processesIn } from './alive.js';
import { behavesAsALauncher, LAUNCHER_AGENTS, shell } from './launchers.js';
import { until } from './process.mjs';
import { script, scriptedAgent } from './scripted.js';
import { Stack } from './stack.js';

/** `GODMODE_SANDBOX` must give a worker on this machine that `level`. */
export function describeDynamicAgents(level, GODMODE_SANDBOX) {
  let stack, api, folder, worker;

  beforeAll(async () => {
    stack = await Stack.create(['postgres']);
    api = await stack.supervisor();
    folder = stack.write({ ...LAUNCHER_AGENTS, 'host.js': scriptedAgent({ name: 'host' }) });
    worker = await stack.worker(api, folder, { NAMED: 'yes', UNNAMED: 'no', GODMODE_SANDBOX });
  });
  afterAll(() => stack.stop());

  behavesAsALauncher(() => ({ api, folder, url: api.url }));

  test('the registry has the level', async () => {
    await api.online('host');
    const { items } = await api.client.agents();
    const levels = Object.fromEntries(items.map(({ name, isolation }) => [name, isolation]));
    expect(levels).toMatchObject({ boxed: level, shell: level, host: 'none' });
  });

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
    const SPAWN = 'sleep 600 & setsid sleep 600 & echo $TMPDIR >&2; echo spawned >&2;';

    async function spawned(task) {
      await api.logged(task, 'spawned');
      const events = await api.eventsOf(task, { follow: false });
      const scratch = events.find(({ type }) => type === 'log').data.message;
      return () => [...processesIn(scratch), ...[scratch].filter(existsSync)];
    }

    test('gets SIGTERM at an abort, and the time to act on it', async () => {
      const code = "trap 'sleep 0.05; echo tidied >&2; exit' TERM; echo waiting >&2; sleep 600 & wait";
      const task = await api.finish(shell(code, { timeout: 2000, retry: { attempts: 1 } }));
      expect((await api.eventsOf(task)).map(({ data }) => data.message)).toContain('tidied');
    });

    test('that is ended by a signal says so', async () => {
      expect((await api.finish(shell('kill -KILL $$'))).error.message).toContain('SIGKILL');
    });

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
      const spin = async (agent) => {
        const code = 'ctx.log("here", { pid: process.pid, scratch: process.cwd() }); for (;;);';
        return (await api.logged(await api.client.submit(script(agent, code)), 'here')).data.fields;
      };
      const [runner, host] = [await spin('boxed'), await spin('host')];
      expect(leftovers().length).toBeGreaterThanOrEqual(4);
      expect([processesIn(runner.scratch).length > 0, isAlive(host.pid)]).toEqual([true, true]);
      await worker.stop('SIGKILL');
      await until(() => [...leftovers(), ...processesIn(runner.scratch)].length === 0 && !isAlive(host.pid));
    });
  });
}
