import { ModelServer } from '../support/model-server.mjs';
import { latch } from '../support/models.js';
import { until } from '../support/process.mjs';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const CHILDREN = 200;
const PERMITS = 8;
const ANSWERED_BEFORE_THE_KILLS = 10;
// At the server's prices, in millionths of a dollar.
const USAGE = { input: 10, output: 90 };
const [CALL, RESERVED] = [190, 250];
const CEILING = (CHILDREN / 4) * CALL;

// The first to be answered wait at the gate, so that the kills also fall on tasks whose call is recorded.
const CHILD = `
  const { text } = await ctx.llm('ask', { prompt: 'Child ' + input.index, maxTokens: 100 });
  await at(input.gate);
  return text`;
const ROOT = `
  const tasks = Array.from({ length: ${CHILDREN} }, (_, index) => child('', { input: { ...input, code: input.child, index } }));
  return (await ctx.map('all', tasks)).map(({ output }) => output)`;

describeWith(['postgres', 'redis'], 'G6', () => {
  let server, stack;
  afterAll(async () => {
    await stack.stop();
    await server.stop();
  });

  test('200 children on two replicas never pass a ceiling, though a worker and a supervisor are killed', async () => {
    const afterKills = latch();
    server = await ModelServer.start(async ({ prompt }) => {
      if (server.requests.length > ANSWERED_BEFORE_THE_KILLS) await afterKills;
      return { text: `To ${prompt}`, usage: USAGE };
    });
    const billed = () => server.inputTokens + 2 * server.outputTokens;
    const variables = server.variables({ providers: { local: { concurrency: PERMITS } } });
    stack = await Stack.create(['postgres', 'redis'], { ...variables, GODMODE_LEASE: '3s' });
    const [doomed, api] = await Promise.all([stack.supervisor(), stack.supervisor()]);
    const [doomedWorker] = await Promise.all([
      stack.worker(api),
      stack.worker(await stack.balancer([doomed, api])),
    ]);
    await api.online('flow', 2);
    const count = async (from) => (await stack.postgres.query(`SELECT FROM godmode.${from}`)).length;

    const gate = stack.gate();
    const input = { code: ROOT, child: CHILD, gate: gate.path };
    const task = await api.client.submit({ agent: 'flow', input, budget: { usd: CEILING / 1e6 } });
    await until(() => server.requests.length === ANSWERED_BEFORE_THE_KILLS + PERMITS);
    await until(async () => (await count("steps WHERE kind = 'step'")) === ANSWERED_BEFORE_THE_KILLS);
    const lost = server.requests.slice(ANSWERED_BEFORE_THE_KILLS).map(({ prompt }) => prompt);
    await Promise.all([doomedWorker.stop('SIGKILL'), doomed.process.stop('SIGKILL')]);
    afterKills.open();
    gate.open();
    await stack.worker(await stack.supervisor());

    await until(async () => (await count("tasks WHERE state IN ('waiting', 'succeeded')")) === CHILDREN + 1);
    const children = await api.childrenOf(task);
    const succeeded = children.filter(({ state }) => state === 'succeeded').length;
    expect(children.filter(({ reason }) => reason?.code === 'budget')).toHaveLength(CHILDREN - succeeded);
    expect(billed()).toBeLessThanOrEqual(CEILING);
    expect(succeeded * CALL).toBeGreaterThanOrEqual(0.8 * (CEILING - lost.length * RESERVED));
    const paused = await api.client.get(task.id);
    expect(paused.reason.code).toBe('budget');
    expect(paused.usage.usd).toBeLessThanOrEqual(CEILING / 1e6);

    await api.http('PATCH', `/v1/tasks/${task.id}/budget`, { body: { usd: 1 } });
    const prompts = Array.from({ length: CHILDREN }, (_, index) => `Child ${index}`);
    const { output, usage } = await api.client.wait(task.id);
    expect(output).toEqual(prompts.map((prompt) => `To ${prompt}`));
    expect(server.requests.map(({ prompt }) => prompt).sort()).toEqual([...prompts, ...lost].sort());
    expect(usage.usd).toBeGreaterThanOrEqual(billed() / 1e6);
  });
});
