// Generated handlers run on a real supervisor, and are crashed, delayed and cancelled. PROPERTY_RUNS asks for more.
import fc from 'fast-check';
import pLimit from 'p-limit';
import { isFinal } from '#protocol';
import { WorkerCore } from '#sdk/worker/worker-core';
import { log } from '#telemetry';
import { until } from '../support/process.mjs';
import { KEY, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';
import { check } from './sagas/checker.js';
import { cases } from './sagas/programs.js';
import { AGENT, crashingAgent, World } from './sagas/world.js';
import { seed } from './seed.js';

const RUNS = Number(process.env.PROPERTY_RUNS ?? 150);

describeWith(['postgres'], 'generated sagas', () => {
  const plans = fc.sample(cases, { seed, numRuns: RUNS });
  const worlds = plans.map((plan) => new World(plan));
  let stack, api, worker;

  beforeAll(async () => {
    log.level = 'error';
    stack = await Stack.create(['postgres']);
    api = await stack.supervisor();
    worker = new WorkerCore({ url: api.url, key: KEY });
    worker.setAgents([crashingAgent(worlds)]);
    await worker.connect();
  });
  afterAll(async () => {
    await worker.drain(0);
    await stack.stop();
  });

  async function play(plan, index) {
    const { client } = api;
    const world = worlds[index];
    const input = { index, program: plan.program, prefix: '' };
    const submitted = client.submit({ agent: AGENT.name, input });
    world.cancel = () => void submitted.then(({ id }) => client.cancel(id)).catch(() => {});
    const { id } = await submitted;
    const treeOf = async () => (await client.list({ rootId: id, limit: 1000 })).items;
    const isDone = (task) => isFinal(task.state) && isFinal(task.undo?.state ?? 'succeeded');
    const isStuck = ({ reason }) => reason?.code === 'diverged';
    await client.wait(id, { signal: AbortSignal.timeout(60_000) }).catch(() => {});
    const tree = await until(async () => {
      const tasks = await treeOf();
      return (tasks.every(isDone) || tasks.some(isStuck)) && tasks;
    }).catch(treeOf);

    const tasks = await Promise.all(tree.map(async (task) => ({ ...task, steps: await api.stepsOf(task) })));
    const unfinished = tasks.filter(
      (task) => !isDone(task) || (task.undo && task.undo.state !== 'succeeded'),
    );
    const problems = unfinished.length > 0 ? unfinished : await check(tasks, world.ledger);
    return { index, state: tasks.find((task) => task.id === id).state, problems };
  }

  test(
    'G11, G13: each ends as an undisturbed run could have, with every effect under one key, or undone',
    async () => {
      const limit = pLimit(30);
      const results = await Promise.all(plans.map((plan, index) => limit(() => play(plan, index))));
      const wrong = results.filter(({ problems }) => problems.length > 0);
      expect(
        wrong.map((result) =>
          JSON.stringify({ ...result, ...plans[result.index], ledger: worlds[result.index].ledger }),
        ),
      ).toEqual([]);

      // Cases that met no disturbance would prove nothing.
      for (const state of ['succeeded', 'failed', 'cancelled'])
        expect(results.filter((result) => result.state === state).length).toBeGreaterThan(RUNS / 10);
      expect(worlds.filter(({ crashes }) => crashes > 0).length).toBeGreaterThan(RUNS / 4);
      expect(worlds.filter(({ ledger }) => ledger.some(({ undoKey }) => undoKey)).length).toBeGreaterThan(
        RUNS / 5,
      );
    },
    RUNS * 2000,
  );
});
