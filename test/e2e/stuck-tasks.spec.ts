import { until } from '../support/process.mjs';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

/** It pays in `step`, and waits for a signal that says whether to fail. Its undo throws until `input.gate` exists. */
const shop = (version, step = 'pay') => ({
  'shop.js': `
    import { existsSync } from 'node:fs';
    export default { name: 'shop', version: ${version}, retry: { attempts: 1, backoff: 0 }, async run(input, ctx) {
      await ctx.step('${step}', () => {}, { undo() { if (!existsSync(input.gate)) throw new Error('No refund'); } });
      await ctx.waitFor('go');
      if (input.fails) throw new Error('No stock');
      return ${version};
    } };`,
});

describeWith(['postgres'], 'stuck tasks', () => {
  let stack, api, client, worker, bank;

  const cli = (...args) => stack.godmode(args, { env: { GODMODE_URL: api.url } }).result();
  const attention = (options) => client.insight.attention(options);
  const metric = async (series) =>
    Number((await api.http('GET', '/metrics')).text.split(`\ngodmode_${series} `)[1]?.split('\n')[0]);
  const gauges = () =>
    Promise.all(
      ['tasks_stranded', 'tasks_diverged', 'undos_stuck'].map((name) => metric(`${name}{agent="shop"}`)),
    );

  async function stopWorker() {
    await worker?.stop();
    await until(async () => !worker || (await client.agent('shop')).workers === 0);
  }
  async function startWorker(files, cluster) {
    const args = ['worker', stack.write(files), '--no-builtins', ...(cluster ? ['--cluster', cluster] : [])];
    const started = stack.godmode(args, { env: { GODMODE_URL: api.url } });
    await started.printed('The worker is ready');
    return started;
  }
  async function deploy(files, cluster) {
    await stopWorker();
    worker = await startWorker(files, cluster);
    await api.online('shop');
  }
  async function parked(input, { tenant, ...rest } = {}) {
    const task = await client.submit({
      agent: 'shop',
      input: { gate: bank.path, ...input },
      tenant,
      ...rest,
    });
    await until(async () => (await client.get(task.id, { tenant })).reason?.code === 'signal');
    return task;
  }
  const go = ({ id, tenant }) => client.signal(id, 'go', null, { tenant });

  beforeAll(async () => {
    stack = await Stack.create(['postgres']);
    api = await stack.supervisor();
    ({ client } = api);
    bank = stack.gate();
    await deploy(shop(1));
  });
  afterEach(() => expect(api.process.logs.filter(({ level }) => level === 'error')).toEqual([]));
  afterAll(() => stack.stop());

  test("an undo that failed or was cancelled is named until it has succeeded, and is not counted as a user's task", async () => {
    const origin = await parked({ fails: true });
    await go(origin);
    const undo = await client.wait((await client.wait(origin.id)).undo.taskId);
    const abandoned = await parked();
    await client.pause('shop');
    const cancelled = await client.cancel((await client.cancel(abandoned.id)).undo.taskId);
    await client.resume('shop');

    expect(await attention()).toMatchObject({
      undos: [
        { taskId: cancelled.id, undoes: abandoned.id, agent: 'shop', problem: 'cancelled' },
        { taskId: undo.id, undoes: origin.id, agent: 'shop', problem: 'failed' },
      ],
      moreUndos: false,
      failures: [{ message: 'No stock', count: 1 }],
    });
    expect([(await attention({ tenant: 'other' })).undos, await gauges()]).toEqual([[], [0, 0, 2]]);
    expect((await cli('doctor')).stdout).toContain(
      `The undo ${undo.id} of shop has failed, so task ${origin.id} is not`,
    );
    expect((await cli('show', origin.id)).stdout).toMatch(
      new RegExp(`version +1\n[^]*undo +${undo.id} \\(failed\\)`),
    );
    expect((await cli('show', undo.id)).stdout).toMatch(new RegExp(`undoes +${origin.id}`));
    expect((await cli('tasks')).stdout).toMatch(new RegExp(`${undo.id} +shop \\(undo\\) +failed`));

    bank.open();
    for (const { id } of [undo, cancelled]) await client.wait((await client.retry(id)).id);
    expect([(await attention()).undos, await gauges()]).toEqual([[], [0, 0, 0]]);
    await until(async () => (await metric('undos_finished_total{agent="shop",state="succeeded"}')) === 2);
    const finished = (state) => metric(`tasks_finished_total{agent="shop",state="${state}"}`);
    const { points } = await client.insight.activity();
    const tallied = (state) => points.reduce((sum, point) => sum + point[state], 0);
    const states = ['succeeded', 'failed', 'cancelled'];
    expect([await Promise.all(states.map(finished)), states.map(tallied)]).toEqual([
      [0, 1, 1],
      [0, 1, 1],
    ]);
  });

  test('tasks are stranded once only another version is online, parked or queued, and resume moves them', async () => {
    const [waiting, queued, abandoned] = [await parked(), await parked(), await parked()];
    const foreign = await parked({}, { tenant: 'other' });
    await stopWorker();
    await go(queued);
    const { undo } = await client.cancel(abandoned.id);
    expect((await attention()).stranded).toEqual([]);

    await deploy(shop(2));
    const current = await parked();
    expect(await attention()).toMatchObject({
      stranded: [{ agent: 'shop', version: 1, count: 3, taskIds: [waiting.id, queued.id, undo.taskId] }],
      undos: [{ taskId: undo.taskId, undoes: abandoned.id, problem: 'stranded' }],
    });
    expect(await gauges()).toEqual([4, 0, 1]);
    expect(await client.get(waiting.id)).toMatchObject({ stranded: true, reason: { code: 'signal' } });
    expect(await client.get(current.id)).toMatchObject({ stranded: false });
    expect((await cli('show', waiting.id)).stdout).toContain(`godmode resume ${waiting.id}`);
    expect((await cli('doctor')).stdout).toContain(`which no worker runs: ${waiting.id}, ${queued.id}`);

    const ofOldVersion = ['resume', '--agent', 'shop', '--agent-version', '1'];
    expect((await cli(...ofOldVersion, '--dry-run')).stdout).toBe('Tasks that would be resumed: 3.\n');
    expect((await attention()).stranded).toMatchObject([{ count: 3 }]);
    expect((await cli('resume', queued.id, '--version', '3')).stderr).toContain('No worker runs version 3');
    expect((await cli('resume', queued.id, '--version', '2')).stdout).toContain('on version 2');
    expect((await cli(...ofOldVersion)).stdout).toBe('Tasks resumed: 2.\n');
    expect((await cli('doctor')).stdout).toContain('Live tasks on it, over all tenants: 1.');
    expect((await cli('doctor', '--tenant', 'other')).stdout).toContain(foreign.id);
    expect(await client.resumeTasks({ version: 1, tenant: 'other' }, { version: 2 })).toBe(1);

    for (const task of [waiting, current, foreign]) await go(task);
    for (const { id, tenant } of [waiting, queued, current, foreign])
      expect(await client.wait(id, { tenant })).toMatchObject({ output: 2 });
    expect(await client.wait(undo.taskId)).toMatchObject({ state: 'succeeded' });
    expect(await gauges()).toEqual([0, 0, 0]);
  });

  test('diverged tasks and undos are named, and resume skips their step', async () => {
    await deploy(shop(2));
    const [one, other, abandoned] = [await parked(), await parked(), await parked()];
    await deploy(shop(2, 'charge'));
    for (const task of [one, other]) await go(task);
    const undo = { id: (await client.cancel(abandoned.id)).undo.taskId };
    for (const task of [one, other, undo]) await api.reasonIs(task, 'diverged');

    expect(await attention()).toMatchObject({
      stranded: [],
      diverged: [{ agent: 'shop', version: 2, count: 3, taskIds: [one.id, other.id, undo.id] }],
      undos: [{ taskId: undo.id, problem: 'diverged' }],
    });
    expect([(await attention({ tenant: 'other' })).diverged, await gauges()]).toEqual([[], [0, 3, 1]]);
    expect((await cli('doctor')).stdout).toContain(`Diverged on version 2 of shop: ${one.id}`);

    await client.resumeTask(one.id, { skip: ['pay'] });
    expect((await cli('resume', '--diverged', '--skip', 'pay', '--skip', 'pack')).stdout).toBe(
      'Tasks resumed: 1.\n',
    );
    await client.resumeTask(undo.id, { skip: ['pay'] });
    for (const { id } of [one, other, undo]) expect((await client.wait(id)).state).toBe('succeeded');
    expect(await gauges()).toEqual([0, 0, 0]);
  });

  test('a task is stranded when its own cluster has moved on, although another runs its version', async () => {
    await deploy(shop(2), 'east');
    const [pinned] = [await parked({}, { cluster: 'east' }), await parked()];
    await deploy(shop(3), 'east');
    await startWorker(shop(2), 'west');
    await api.online('shop', 2);
    expect((await attention()).stranded).toEqual([
      { agent: 'shop', version: 2, count: 1, taskIds: [pinned.id] },
    ]);
  });

  test('--version before a command is still that of the program', async () => {
    expect((await cli('--version')).stdout).toMatch(/^\d+\.\d+\.\d+/);
  });
});
