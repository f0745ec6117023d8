import { randomBytes, randomUUID } from 'node:crypto';
import { createClient } from 'godmode/client';
import { readSettings } from '#settings';
import { Flows } from '../support/flows.js';
import { ModelServer } from '../support/model-server.mjs';
import { runningTask } from '../support/models.js';
import { until } from '../support/process.mjs';
import { answerWith, hang, Receiver } from '../support/receiver.mjs';
import { apiAt, KEY } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const ENDINGS = ['task.succeeded', 'task.failed', 'task.cancelled'];

const newSecret = () => `whsec_${randomBytes(24).toString('base64')}`;

test('GODMODE_WEBHOOK_ALLOW is a list, and names an entry that it cannot read', () => {
  const allowed = (list) => readSettings({ GODMODE_WEBHOOK_ALLOW: list }).webhookAllow;
  expect(allowed(' Private, 10.1.0.0/16\n*.Internal,')).toEqual(['private', '10.1.0.0/16', '*.internal']);
  for (const entry of ['10.0.0', '10.0.0.0/33', 'http://hooks', 'hooks:80', '*']) {
    expect(() => allowed(`loopback,${entry}`)).toThrow(`"${entry}" must be`);
  }
});

describeWith(['postgres'], 'webhooks', () => {
  const flows = new Flows();
  const receivers = [];
  let server, tenant, client, webhooks;

  async function receive(answer) {
    receivers.push(await Receiver.start(answer));
    return receivers.at(-1);
  }

  /** A receiver that is one of the tenant's webhooks. */
  async function listen(events = ENDINGS, answer = undefined) {
    const receiver = await receive(answer);
    const { name, secret } = await webhooks.put(`hook-${receivers.length}`, { url: receiver.url, events });
    return Object.assign(receiver, { name, secret, heard: (count) => receiver.events(secret, count) });
  }

  const submit = (code, rest) => flows.submit(code, { tenant, ...rest });
  const finish = (code, rest) => flows.finish(code, { tenant, ...rest });
  const deliveries = async (filter) => (await webhooks.deliveries(filter)).items;
  const deliveryThat = (isIt) => until(async () => (await deliveries()).find(isIt));

  beforeAll(async () => {
    server = await ModelServer.start();
    await flows.start(['postgres'], { ...server.variables(), GODMODE_WEBHOOK_ALLOW: '127.0.0.1' });
  });
  beforeEach(() => {
    tenant = `t:${randomUUID()}`;
    client = createClient({ url: flows.api.url, key: KEY, tenant });
    ({ webhooks } = client);
  });
  afterAll(async () => {
    await flows.stack.stop();
    await server.stop();
    for (const receiver of receivers) receiver.stop();
  });

  test("a tenant is sent how its roots end, and nothing of their children or of another tenant's", async () => {
    const [all, failures] = [await listen(), await listen(['task.failed'])];
    await flows.finish('return 0');
    const done = await finish(`return ctx.call('c', child('return "é\\\\0😀"'))`, { labels: { a: 'b' } });
    const failed = await finish(`throw new Error('No')`);
    const cancelled = await client.cancel((await submit('', { delay: '1h' })).id);

    const events = await all.heard(3);
    for (const task of [done, failed, cancelled]) {
      const { id, state, agent, output, error, attempt, labels, subject, traceId, usage } = task;
      const { createdAt, finishedAt } = task;
      expect(events.find(({ data }) => data.id === id)).toEqual({
        type: `task.${state}`,
        timestamp: finishedAt,
        tenant,
        data: {
          id,
          state,
          agent,
          output,
          error,
          attempt,
          labels,
          subject,
          traceId,
          usage,
          createdAt,
          finishedAt,
        },
      });
    }
    expect(done.output).toBe('é\0😀');
    expect(await failures.heard()).toMatchObject([{ data: { id: failed.id } }]);
    expect(failures.requests[0].headers.traceparent).toContain(failed.traceId);
    expect(await deliveries()).toHaveLength(4);
    expect((await flows.client.webhooks.deliveries()).items).toEqual([]);
  });

  test("a failed undo is sent as that and not as a task, also to its origin's own webhook", async () => {
    const [all, own] = [await listen([...ENDINGS, 'undo.failed']), await receive()];
    const origin = await finish(
      `await ctx.step('pay', () => {}, { undo: () => { throw new Error('No refund') } }); throw new Error('No stock')`,
      { webhook: own.url, labels: { order: '7' } },
    );
    const { id, error } = await client.wait(origin.undo.taskId);

    for (const events of [await all.heard(2), await own.events(await webhooks.taskSecret(), 2)]) {
      expect(events.toSorted((a, b) => a.type.localeCompare(b.type))).toMatchObject([
        { type: 'task.failed', data: { id: origin.id } },
        {
          type: 'undo.failed',
          data: { id, undoes: origin.id, state: 'failed', error, labels: { order: '7' } },
        },
      ]);
    }
    expect([error.message, (await deliveries()).length]).toEqual(['No refund', 4]);
  });

  test("a task's own webhook is sent its tree's approvals and its end; so is a graph's", async () => {
    const receiver = await receive();
    const ask = `return (await ctx.approve('pay', { summary: 'Pay', data: { usd: 5 }, timeout: '1h' })).approved`;
    const task = await submit(`return ctx.call('c', child(${JSON.stringify(ask)}))`, {
      webhook: receiver.url,
    });
    await until(() => receiver.requests.length > 0);
    const secret = await webhooks.taskSecret();
    const [{ type, data: approval }] = await receiver.events(secret);
    expect([type, approval]).toEqual(['approval.requested', (await client.approvals()).items[0]]);

    await client.decide(approval.id, { approved: true });
    expect((await receiver.events(secret, 2))[1].data).toMatchObject({ id: task.id, output: true });
    expect(await deliveries({ rootId: task.id })).toMatchObject([
      { webhook: null, type: 'task.succeeded', taskId: task.id, rootId: task.id },
      { webhook: null, type: 'approval.requested', taskId: approval.taskId, rootId: task.id },
    ]);

    const graph = await client.submitGraph({
      tasks: { a: { agent: 'echo', input: 1 } },
      webhook: receiver.url,
    });
    expect((await receiver.events(secret, 3))[2].data).toMatchObject({ id: graph.id, output: { a: 1 } });
    expect(JSON.stringify(graph)).not.toContain(receiver.url);
  });

  test("of a chain, only the last link's end is sent, also to the first link's own webhook", async () => {
    const [all, own] = [await listen(), await receive()];
    const code = `return input.left > 0 ? ctx.continueWith({ ...input, left: input.left - 1 }) : 'done'`;
    const task = await submit(code, { input: { left: 2 }, webhook: own.url });
    const { id } = await task.end();
    for (const events of [await all.heard(1), await own.events(await webhooks.taskSecret())])
      expect(events).toMatchObject([{ data: { id, output: 'done', chain: { firstTaskId: task.id } } }]);
    expect(await deliveries()).toHaveLength(2);
  });

  test("a schedule's tasks have its webhook, whose URL only an admin is shown", async () => {
    const receiver = await receive();
    const task = { agent: 'echo', input: 7 };
    await client.putSchedule('often', { every: '1s', task: { ...task, webhook: receiver.url } });
    const [{ data }] = await receiver.events(await webhooks.taskSecret());
    expect(data.output).toBe(7);

    const { key } = await flows.client.keys.create({ name: 'reader', scopes: ['read'], tenant });
    const { client: reader } = apiAt(flows.api.url, key);
    expect((await reader.schedule('often')).task).toEqual(task);
    expect((await reader.schedules()).items[0].task).toEqual(task);
    expect((await client.schedule('often')).task.webhook).toBe(receiver.url);
    await client.deleteSchedule('often');
  });

  test('a budget that has no room is told of once for each ceiling', async () => {
    server.reset(() => ({ text: 'ok', usage: { input: 10, output: 90 } }));
    const receiver = await listen(['budget.exhausted']);
    const ask = `await ctx.llm('ask', { prompt: 'Hi', maxTokens: 100 })`;
    const task = await submit(`await ctx.map('all', Array(3).fill(child("${ask}")))`, {
      budget: { tokens: 10 },
    });
    await receiver.heard();
    await client.budgets.change(task.id, { tokens: 200 });
    await receiver.heard(2);
    await client.cancel(task.id);
    await client.budgets.put('day', { usd: 0, onExhausted: 'fail' });
    await finish(ask);

    const own = { taskId: task.id, rootId: task.id, period: null, usd: null, onExhausted: 'pause' };
    expect((await receiver.heard(3)).map(({ data }) => data)).toMatchObject([
      { ...own, tokens: 10, spent: { outputTokens: 0 } },
      { ...own, tokens: 200, spent: { outputTokens: 90 } },
      { taskId: null, period: 'day', usd: 0, onExhausted: 'fail' },
    ]);
    expect(await deliveries()).toHaveLength(3);
  });

  test('an agent that comes and goes is told of', async () => {
    const receiver = await listen(['agent.online', 'agent.offline']);
    const folder = flows.stack.write({ 'guest.mjs': `export default { name: 'guest', run() {} }` });
    const worker = await flows.stack.worker(flows.api, folder);
    await receiver.heard();
    await worker.stop();
    expect(await receiver.heard(2)).toMatchObject([
      { type: 'agent.online', tenant, data: { name: 'guest' } },
      { type: 'agent.offline', tenant, data: { name: 'guest' } },
    ]);
  });

  test('a failed delivery is listed and sent again unchanged, although its task has been retried', async () => {
    const receiver = await listen(['task.failed'], answerWith(503, { 'retry-after': '600' }));
    const task = await finish(`if (ctx.task.attempt === 1) throw new Error('No')`);
    const failed = await deliveryThat(({ status }) => status);
    expect(failed).toMatchObject({ state: 'pending', tries: 1, error: 'The receiver answered 503.' });
    expect(Date.parse(failed.nextTryAt) - Date.parse(failed.triedAt)).toBeGreaterThanOrEqual(600_000);
    await client.retry(task.id);
    await task.end();

    receiver.answer = answerWith(204);
    await webhooks.resend(failed.id);
    const [first, second] = await receiver.heard(2);
    expect(second).toEqual(first);
    expect(receiver.requests.map(({ headers }) => headers['webhook-id'])).toEqual([failed.id, failed.id]);
    await deliveryThat(({ state }) => state === 'delivered');
    const delivered = await webhooks.delivery(failed.id);
    expect(delivered).toMatchObject({ tries: 2, status: 204, error: null, nextTryAt: null, body: first });
    await expect(flows.client.webhooks.resend(failed.id)).rejects.toMatchObject({ code: 'not_found' });
  });

  test('a delivery is given up after a day, and deleted after a week', async () => {
    await listen(undefined, answerWith(503, { 'retry-after': '600' }));
    await Promise.all([finish(''), finish('')]);
    await until(async () => (await deliveries()).filter(({ status }) => status).length === 2);
    const [dayOld, weekOld] = await deliveries();
    const age = ({ id }, by) =>
      flows.stack.postgres.query(
        'UPDATE godmode.webhook_deliveries SET queued_at = now() - $2::interval, due_at = now() WHERE id = $1',
        [id, by],
      );
    await age(dayOld, '25 hours');
    await age(weekOld, '8 days');
    await until(async () => (await deliveries({ state: 'failed' })).length === 2);

    // A replica sweeps as it starts.
    const replica = await flows.stack.supervisor();
    await until(async () => (await deliveries()).length < 2);
    await replica.process.stop();
    expect(await deliveries()).toMatchObject([{ id: dayOld.id, tries: 2, nextTryAt: null }]);
  });

  test('deleting a task deletes its deliveries, sent or not', async () => {
    await listen();
    const dead = await receive(answerWith(503, { 'retry-after': '600' }));
    const [task, other] = [await finish('', { webhook: dead.url }), await finish('')];
    expect(await deliveries({ rootId: task.id })).toHaveLength(2);
    await client.delete(task.id);
    expect(await deliveries()).toMatchObject([{ rootId: other.id }]);
  });

  test('410 disables a webhook until it is put again, and deleting one takes its deliveries', async () => {
    const receiver = await listen(undefined, answerWith(410));
    await finish('');
    const { id } = await deliveryThat(({ state }) => state === 'failed');
    expect((await webhooks.get(receiver.name)).disabled).toBe(true);
    await finish('');
    expect(await deliveries()).toHaveLength(1);
    await expect(webhooks.resend(id)).rejects.toMatchObject({ code: 'conflict' });

    receiver.answer = answerWith(200);
    await webhooks.put(receiver.name, { url: receiver.url });
    await webhooks.resend(id);
    await receiver.heard(2);
    await webhooks.delete(receiver.name);
    expect([await deliveries(), (await webhooks.list()).items]).toEqual([[], []]);
  });

  test('a secret that is replaced goes on signing beside the new one', async () => {
    const [named, own] = [await listen(), await receive()];
    const [secret, oldOfTasks] = [newSecret(), await webhooks.taskSecret()];
    await webhooks.put(named.name, { url: named.url, secret });
    await webhooks.putTaskSecret(secret);
    await finish('', { webhook: own.url });
    expect(await named.events(secret)).toEqual(await named.heard());
    expect(await own.events(secret)).toEqual(await own.events(oldOfTasks));
    await expect(named.events(newSecret())).rejects.toThrow('No matching signature');
    expect(JSON.stringify(await webhooks.list())).not.toContain('whsec_');
  });

  test('a large output is left out', async () => {
    const receiver = await listen();
    await finish(`return 'x'.repeat(70_000)`);
    expect(await receiver.heard()).toMatchObject([{ data: { output: null, omitted: true } }]);
  });

  test('a receiver that hangs holds up no other, and its backlog can be paged through', async () => {
    const [dead, live] = [await listen(undefined, hang), await listen()];
    await client.submitBatch(Array(50).fill({ agent: 'echo' }));
    await Promise.all([live.heard(50), dead.heard(32)]);
    const first = await webhooks.deliveries({ webhook: dead.name, state: 'pending', limit: 30 });
    const rest = await deliveries({ webhook: dead.name, cursor: first.next });
    // None of its tries had to end first.
    expect([...first.items, ...rest].map(({ error }) => error)).toEqual(Array(50).fill(null));
    expect(dead.requests).toHaveLength(32);
    await webhooks.delete(dead.name);
  });

  test('an agent cannot name a webhook, for a child or with its token', async () => {
    const { url: webhook } = await receive();
    for (const kind of ['call', 'detach']) {
      const { error } = await finish(`await ctx.${kind}('c', child('', { webhook: '${webhook}' }))`);
      expect(error.message).toContain('webhook: a task that a task starts cannot have one');
    }
    const running = await runningTask(flows, { tenant });
    const { client: agent } = apiAt(flows.api.url, running.key);
    const task = { agent: 'echo' };
    for (const send of [
      () => agent.submit({ ...task, webhook }),
      () => agent.submitBatch([task, { ...task, webhook }]),
      () => agent.submitGraph({ tasks: { task }, webhook }),
      () => agent.webhooks.put('mine', { url: webhook }),
      () => agent.webhooks.taskSecret(),
    ]) {
      await expect(send()).rejects.toMatchObject({ code: 'forbidden' });
    }
    running.open();
  });

  test.each([
    [{ url: 'ftp://127.0.0.1/' }, 'url: must be a URL'],
    [{ url: '127.0.0.1/hook' }, 'url: must be a URL'],
    [{ url: `http://127.0.0.1/${'x'.repeat(2048)}` }, 'url: must be at most 2048 characters'],
    [{ events: ['task.ended'] }, 'events[0]: Invalid option: expected one of "task.succeeded"'],
    [{ events: [] }, 'events: Too small'],
    [{ secret: 'hunter2' }, 'secret: must be "whsec_"'],
    [{ secret: 'whsec_c2hvcnQ=' }, 'secret: must be "whsec_"'],
    [{ event: 'task.failed' }, 'event: unknown field'],
  ])('a wrong webhook is refused (%#)', async (fields, message) => {
    const { url } = await receive();
    await expect(webhooks.put('wrong', { url, ...fields })).rejects.toThrow(message);
  });

  test("a graph's node has no webhook", async () => {
    const { url: webhook } = await receive();
    await expect(client.submitGraph({ tasks: { a: { agent: 'echo', webhook } } })).rejects.toThrow(
      'tasks.a.webhook: belongs on the graph',
    );
  });
});
