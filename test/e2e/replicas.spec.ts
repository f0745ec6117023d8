import { until } from '../support/process.mjs';
import { Flows } from '../support/flows.js';
import { KEY } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const versioned = (version) => `
  export default { name: 'app', version: ${version}, async run(_input, ctx) {
    const began = await ctx.step('begin', () => ${version});
    await ctx.waitFor('go');
    return [began, ${version}];
  } };`;

describeWith(['postgres', 'redis'], 'durable work across replicas and deploys', () => {
  const flows = new Flows();
  let other;

  beforeAll(async () => {
    await flows.start(['postgres', 'redis'], { GODMODE_BACKLOG: '50' });
    other = await flows.stack.supervisor();
  });
  afterAll(() => flows.stack.stop());

  test('a task resumes only on its version and says so; new tasks and forks go to the newest', async () => {
    const { stack, api, client } = flows;
    const deploy = (version, at) => stack.worker(at, stack.write({ 'app.js': versioned(version) }));
    const begin = async () => {
      const task = await client.submit({ agent: 'app' });
      await api.reasonIs(task, 'signal');
      return task;
    };
    const finish = async ({ id }) => {
      await client.signal(id, 'go');
      return (await client.wait(id)).output;
    };

    const old = await deploy(1, api);
    const [served, stranded] = [await begin(), await begin()];
    await deploy(2, other);
    await api.online('app', 2);
    expect((await client.agent('app', { tenant: 'another' })).versions).toEqual([
      { version: 2, workers: 1, liveTasks: 0 },
      { version: 1, workers: 1, liveTasks: 2 },
    ]);
    const listing = stack.godmode(['agents'], { env: { GODMODE_URL: api.url, GODMODE_KEY: KEY } });
    await listing.printed(/LIVE TASKS\napp +2 +1 +0\napp +1 +1 +2\n/);
    expect([await finish(await begin()), await finish(served)]).toEqual([
      [2, 2],
      [1, 1],
    ]);

    await old.stop();
    await client.signal(stranded.id, 'go');
    expect((await api.reasonIs(stranded, 'version')).message).toMatch(/version 1 of "app"/);
    expect(await finish(await client.fork(stranded.id, { fromStep: 'go' }))).toEqual([1, 2]);
    await deploy(1, other);
    expect((await client.wait(stranded.id)).output).toEqual([1, 1]);
  });

  test('a task that runs unbound counts for the version of its attempt', async () => {
    const task = await flows.submit('await at(input.gate)', { agent: 'one-slot' });
    await flows.api.logged(task, 'waiting');
    const queued = await flows.submit('', { agent: 'one-slot' });
    expect((await flows.client.agent('one-slot')).versions).toEqual([
      { version: 1, workers: 1, liveTasks: 1 },
    ]);
    task.open();
    await queued.end();
  });

  test('a thread keeps its order through both replicas and two workers', async () => {
    const worker = await flows.stack.worker(other);
    const { request, marks } = flows.request('mark(input.n); await sleep(3); mark(input.n)', {
      thread: 'one',
    });
    const numbers = [...Array(20).keys()];
    let last;
    for (const n of numbers)
      last = await (n % 2 ? other : flows.api).client.submit({ ...request, input: { ...request.input, n } });
    await other.client.wait(last.id);
    expect(marks().map(Number)).toEqual(numbers.flatMap((n) => [n, n]));
    await worker.stop();
  });

  test('a signal through another replica reaches an attempt that is running', async () => {
    const task = await flows.submit(
      `return Promise.race([ctx.step('slow', () => at(input.gate)), ctx.waitFor('stop')])`,
    );
    await flows.api.logged(task, 'waiting');
    await other.client.signal(task.id, 'stop', 'now');
    expect(await task.end()).toMatchObject({ attempt: 1, output: { value: 'now' } });
    task.open();
  });

  test('a resumed task is taken before new ones', async () => {
    const resumed = await flows.submit(`await ctx.waitFor('go')`, { agent: 'one-slot' });
    await flows.api.reasonIs(resumed, 'signal');
    const blocker = await flows.submit('await at(input.gate)', { agent: 'one-slot' });
    await flows.api.logged(blocker, 'waiting');
    const fresh = await flows.submit('await sleep(5)', { agent: 'one-slot' });
    await flows.client.signal(resumed.id, 'go');
    blocker.open();
    expect((await resumed.end()).finishedAt < (await fresh.end()).finishedAt).toBe(true);
  });

  test("a tenant's backlog is limited, and no other's is touched", async () => {
    const request = { agent: 'echo', tenant: 'greedy', delay: '1h' };
    const [first] = await flows.client.submitBatch(Array(50).fill(request), { idempotencyKey: 'fill' });
    for (const api of [flows.api, other]) {
      const { status, body, headers } = await api.http('POST', '/v1/tasks', { body: request });
      expect([status, body.code, headers.get('retry-after')]).toEqual([429, 'backlog_full', '5']);
    }
    expect((await flows.client.submitBatch(Array(50).fill(request), { idempotencyKey: 'fill' }))[0].id).toBe(
      first.id,
    );
    expect(await flows.client.run({ agent: 'echo', input: 1 })).toBe(1);
    await flows.client.cancel(first.id, { tenant: 'greedy' });
    expect((await other.http('POST', '/v1/tasks', { body: request })).status).toBe(202);
  });

  test('an artifact may be 100 MB and no more, and it is stored encrypted', async () => {
    const task = await flows.finish(`
      async function* mebibytes(count) { while (count-- > 0) yield Buffer.alloc(1024 * 1024, 'secret') }
      const { size } = await ctx.artifacts.put('full', mebibytes(100));
      return [size, await ctx.artifacts.put('over', mebibytes(102)).catch((error) => error.message)]`);
    expect(task.output).toEqual([100 * 1024 * 1024, 'An artifact may be 100MB.']);
    const query = `SELECT count(DISTINCT blob_id)::int AS blobs, max(position('secret' IN data)) AS found FROM godmode.chunks`;
    await until(async () => (await flows.stack.postgres.query(query))[0].blobs === 1);
    expect((await flows.stack.postgres.query(query))[0].found).toBe(0);
  });
});
