import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { until } from '../support/process.mjs';
import { Stack } from '../support/stack.js';
import { World } from './world.js';

const SCENARIOS = readdirSync(__dirname)
  .filter((file) => file.endsWith('.yaml'))
  .flatMap((file) => parse(readFileSync(join(__dirname, file), 'utf8')));

/** Runs every scenario against each of these agents of the folder. `env` is their worker's. */
export function testScenarios(folder, agents, env = {}) {
  let stack, api, worker;

  beforeAll(async () => {
    stack = await Stack.create([], { GODMODE_LEASE: '6s' });
    api = await stack.supervisor();
    worker = await stack.worker(api, folder, env);
  });
  afterAll(() => stack.stop());

  async function kill(what) {
    if (what === 'worker') {
      await worker.stop('SIGKILL');
      worker = await stack.worker(api, folder, env);
    } else {
      await api.process.stop('SIGKILL');
      api = await stack.supervisor({ port: api.port });
    }
  }

  async function ended(id) {
    const task = await api.client.wait(id);
    return { ...task, undo: task.undo && (await api.client.wait(task.undo.taskId)).state };
  }

  /** Runs a scenario's script, and gives the task that it ends with. */
  async function play(task, world, script = []) {
    const actions = {
      reaches: (name) => until(() => world.callsOf(name).length > 0),
      waits: (reason) => api.reasonIs(task, reason),
      ends: async (state) => expect((await ended(task.id)).state).toBe(state),
      kill,
      release: (name) => world.release(name),
      deploy: (handler) => (world.handlers.root = handler),
      signal: ([name, value]) => api.client.signal(task.id, name, value),
      async decide(decision) {
        const { items } = await api.client.approvals();
        await api.client.decide(items.find(({ taskId }) => taskId === task.id).id, decision);
      },
      cancel: () => api.client.cancel(task.id),
      retry: () => api.client.retry(task.id),
      resume: (request) => api.client.resumeTask(task.id, request),
      fork: async (request) => (task = await api.client.fork(task.id, request)),
    };
    for (const [[action, argument]] of script.map(Object.entries)) await actions[action](argument);
    return ended(task.id);
  }

  describe.each(agents)('the %s SDK', (agent) => {
    test.each(SCENARIOS.map((scenario) => [scenario.name, scenario]))('%s', async (_name, scenario) => {
      const world = await new World(scenario).start();
      try {
        const retry = { attempts: scenario.attempts ?? 1, backoff: 0 };
        const first = await api.client.submit({ agent, input: { world: world.url, path: 'root' }, retry });
        const task = await play(first, world, scenario.script);
        const keysOf = (label) => new Set(world.callsOf(label).map(({ key }) => key));
        const events = await api.eventsOf(task, { follow: false });
        expect({
          ...task,
          error: task.error?.code,
          message: task.error?.message,
          text: events.map(({ data }) => data.text ?? '').join(''),
          steps: (await api.stepsOf(task)).map(({ name, state }) => `${name} ${state}`),
          effects: world.effects,
          keys: Object.fromEntries(world.calls.map(({ label }) => [label, keysOf(label).size])),
        }).toMatchObject(scenario.expect);
        for (const { route, name, stepKey } of world.calls)
          if (route === 'undo') expect([...keysOf(name)]).toContain(stepKey);
      } finally {
        world.stop();
      }
    });
  });
}
