import { until } from '../../support/process.mjs';

const AGENTS = {
  'capped.js': `export default [
    { name: 'capped', budget: { usd: 2, tasks: 3 }, run: (count, ctx) => ctx.map('all', Array(count).fill({ agent: 'echo' })) },
    { name: 'shallow', budget: { depth: 5 }, run: (_input, ctx) => ctx.call('down', { agent: 'echo' }) },
  ]`,
  'serial.yaml':
    'name: serial\ncommand: [sleep, "600"]\nconcurrency: 5\nlimit: {key: printer, max: 1}\nbudget: {tokens: 7}\n',
};

export function defaults(flows) {
  let worker;
  beforeAll(async () => {
    worker = await flows.stack.worker(flows.api, flows.stack.write(AGENTS));
    await Promise.all(['capped', 'serial'].map((name) => flows.api.online(name)));
  });
  afterAll(() => worker.stop());

  const budgetOf = async ({ id }) => (await flows.api.http('GET', `/v1/tasks/${id}/budget`)).body;

  test("a definition's budget is each field's default", async () => {
    const stopped = await flows.api.finish({ agent: 'capped', input: 3 });
    const raised = await flows.api.finish({ agent: 'capped', input: 3, budget: { tasks: 4 } });
    expect([stopped.error.code, raised.state, (await budgetOf(raised)).usd]).toEqual([
      'budget_exhausted',
      'succeeded',
      2,
    ]);
  });

  test("it holds for a child too, and cannot widen its parent's", async () => {
    const capped = await flows.finish(`return ctx.call('it', { agent: 'capped', input: 3 })`);
    expect(capped.error.message).toContain('budget.tasks allows 3');
    const shallow = await flows.finish(`return ctx.call('it', { agent: 'shallow' })`, {
      budget: { depth: 1 },
    });
    expect(shallow.error.message).toContain('budget.depth allows 1');
  });

  test("a YAML agent's limit holds for its roots, children and forks, unless a request has its own", async () => {
    const { client, api } = flows;
    const first = await client.submit({ agent: 'serial' });
    const own = await client.submit({ agent: 'serial', limit: { key: 'other', max: 1 } });
    for (const { id } of [first, own]) await until(async () => (await client.get(id)).state === 'running');
    const parent = await flows.submit(`await ctx.call('it', { agent: 'serial' })`);
    await api.reasonIs(parent, 'children');
    const [child] = await api.childrenOf(parent);
    for (const task of [child, await client.fork(first.id, {})]) {
      expect([(await api.reasonIs(task, 'limit')).taskId, (await budgetOf(task)).tokens]).toEqual([
        first.id,
        7,
      ]);
    }
    await client.cancelAll({ agent: 'serial' });
  });
}
