import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { approvalsOf, EXAMPLES, linesOf, OFFLINE, shopWith, turnOf } from '../python/frameworks/support.js';
import { ModelServer } from '../support/model-server.mjs';
import { until } from '../support/process.mjs';
import { programs } from '../support/programs.mjs';
import { ROOT, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

describeWith(['TEST_PYTHON', 'postgres'], 'the wheel, with LangGraph in a clean virtual environment', () => {
  let server, stack;

  beforeAll(async () => {
    server = await ModelServer.start();
    stack = await Stack.create(['postgres'], { ...OFFLINE, GODMODE_LEASE: '4s' });
  });
  afterAll(async () => {
    await stack.stop();
    await server.stop();
  });

  async function uv(cwd, ...args) {
    const env = { UV_PYTHON_DOWNLOADS: 'never', VIRTUAL_ENV: join(cwd, '.venv') };
    const program = join(dirname(programs.TEST_PYTHON), 'uv');
    expect(await stack.start(program, args, { cwd, env }).result()).toMatchObject({ code: 0 });
  }

  async function install(project) {
    const source = join(ROOT, 'sdks/python');
    await uv(project, 'venv', '--python', programs.TEST_PYTHON);
    await uv(project, 'build', '--wheel', '--out-dir', 'dist', source);
    const wheel = readdirSync(join(project, 'dist')).find((name) => name.endsWith('.whl'));
    const packages = [join('dist', wheel), 'langgraph', 'langchain', 'langchain-openai'];
    await uv(project, 'pip', 'install', '--constraint', join(source, 'requirements-dev.txt'), ...packages);
  }

  /** Moves the stored times into the past, except in the audit log, which takes no change. */
  async function passDay() {
    const columns = await stack.postgres.query(`
      SELECT table_name, string_agg(format('%1$I = %1$I - interval ''25 hours''', column_name), ', ') AS changes
      FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
      WHERE table_schema = 'godmode' AND table_type = 'BASE TABLE' AND data_type = 'timestamp with time zone'
        AND is_generated = 'NEVER' AND table_name <> 'audit'
      GROUP BY table_name`);
    for (const { table_name, changes } of columns)
      await stack.postgres.query(`UPDATE godmode.${table_name} SET ${changes}`);
  }

  test("G4, G14: a guarded refund survives killed workers and a day's wait, and nothing is done twice", async () => {
    const ledger = stack.gate().path;
    const { code } = EXAMPLES.find(({ name }) => name.endsWith('LangGraph'));
    const project = stack.write({ 'agents/clerk.py': code, 'agents/shop.py': shopWith(ledger) });
    await install(project);
    const env = server.variables();
    let api = await stack.supervisor({ env });
    const startWorker = () => stack.worker(api, join(project, 'agents'));
    let worker = await startWorker();

    const refunds = [5, 500].map((usd) => ({
      toolCalls: [{ name: 'refund', arguments: { order: 7, usd } }],
    }));
    server.reset((request) => {
      if (server.requests.length === 2) return request.closed;
      const results = request.messages.flatMap(({ role, content }) => (role === 'tool' ? content : []));
      return refunds[turnOf(request) - 1] ?? results.join(', ');
    });
    const task = await api.client.submit({ agent: 'clerk', input: 'Refund order 7' });
    await until(() => server.requests.length === 2);
    await worker.stop('SIGKILL');
    await server.requests[1].closed;
    worker = await startWorker();

    await api.reasonIs(task, 'approval');
    const [approval] = await approvalsOf(api, task);
    expect([approval.data, linesOf(ledger).length]).toEqual([{ order: 7, usd: 500 }, 1]);
    await worker.stop('SIGKILL');
    await api.process.stop();
    await passDay();
    api = await stack.supervisor({ env });
    await startWorker();
    const [aged] = await approvalsOf(api, task);
    expect(Date.now() - Date.parse(aged.createdAt)).toBeGreaterThan(24 * 3_600_000);
    await api.client.decide(approval.id, { approved: true });

    expect(await api.client.wait(task.id)).toMatchObject({ output: 'Refunded 5, Refunded 500', attempt: 3 });
    // The first call of the second turn was cut off before it had a reply.
    expect(server.requests.map(turnOf)).toEqual([1, 2, 2, 3]);
    expect(linesOf(ledger).map((line) => line.split(' ')[1])).toEqual(['5', '500']);
  }, 600_000);
});
