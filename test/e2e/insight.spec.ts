import { randomUUID } from 'node:crypto';
import { createClient } from 'godmode/client';
import { Flows } from '../support/flows.js';
import { ModelServer } from '../support/model-server.mjs';
import { until } from '../support/process.mjs';
import { KEY } from '../support/stack.js';
import { describeWith, SET_UPS } from '../support/suites.js';

const ASK = `ctx.llm('ask', { prompt: 'Hi', maxTokens: 100 })`;
const USAGE = { inputTokens: 10, outputTokens: 90, usd: 0.00019 };
const typesOf = ({ moves }) => moves.map(({ type }) => type);

for (const { name, servers } of SET_UPS.slice(0, 2)) {
  describeWith(servers, `what a dashboard reads, on ${name}`, () => {
    const flows = new Flows();
    let server, tenant, client;
    const submit = (code, rest) => flows.submit(code, { tenant, ...rest });
    const finish = (code, rest) => flows.finish(code, { tenant, ...rest });
    const reasonOf = (task, code) =>
      until(async () => {
        const { reason } = await client.get(task.id);
        return reason?.code === code && reason;
      });

    beforeAll(async () => {
      server = await ModelServer.start(() => ({ text: 'ok', usage: { input: 10, output: 90 } }));
      const GODMODE_TRACE_URL = 'http://127.0.0.1:16686/trace/{traceId}';
      await flows.start(servers, { ...server.variables(), GODMODE_TRACE_URL });
    });
    beforeEach(() => {
      tenant = `team ü ${randomUUID()}`;
      client = createClient({ url: flows.api.url, key: KEY, tenant });
    });
    afterAll(async () => {
      await flows.stack.stop();
      await server.stop();
    });

    test("activity counts each of the tenant's tasks once, and what is live now", async () => {
      await Promise.all([finish(`await ${ASK}`), finish('return 1'), finish('throw new Error("no")')]);
      await flows.finish('return "for another tenant"');
      await client.cancel((await submit('', { delay: '1h' })).id);
      await submit('', { delay: '1h' });
      await reasonOf(await submit(`await ctx.waitFor('go')`), 'signal');

      for (const [range, length] of [
        ['1h', 60],
        ['30d', 60],
        ['7d', 84],
      ]) {
        const { points, now } = await client.insight.activity({ range });
        const sum = (field) => points.reduce((total, point) => total + point[field], 0);
        expect(['succeeded', 'failed', 'cancelled', 'starts', 'tokens', 'usd'].map(sum)).toEqual([
          2, 1, 1, 4, 100, 0.00019,
        ]);
        expect(now).toEqual({ queued: 1, running: 0, waiting: 1 });
        expect(points).toHaveLength(length);
        expect(points[0]).toMatchObject({ meanWaitMs: null, longestWaitMs: null, backlog: 0 });
        expect(points.findLast(({ starts }) => starts > 0).meanWaitMs).toBeGreaterThan(0);
      }
      expect((await flows.api.http('GET', '/v1/activity?range=1y')).body.detail).toMatch(/^range: /);
    });

    test('attention has approvals, spent budgets, stalled agents and failures, until each is seen to', async () => {
      const asking = await submit(`await ctx.approve('send', { summary: 'Send it?', data: 1 })`);
      const poor = await submit(`await ${ASK}`, { budget: { tokens: 5 } });
      await client.pause('single');
      await client.submit({ agent: 'single' });
      await finish(`throw new Error('Order 17 is unknown')`);
      const latest = await finish(`throw new Error('Order 2b-9 is unknown')`);
      const parent = await finish(`await ctx.call('one', child("throw new Error('No disk')"))`);
      const { approvalId } = await reasonOf(asking, 'approval');
      expect(await reasonOf(poor, 'budget')).toMatchObject({ taskId: poor.id });

      expect(await client.insight.attention()).toMatchObject({
        approvals: { count: 1, oldestAt: (await client.approval(approvalId)).createdAt },
        budgets: [{ taskId: poor.id, agent: 'flow', tokens: 5, paused: 1 }],
        agents: [{ name: 'single', status: 'paused', backlog: 1 }],
        failures: [
          {
            agent: 'flow',
            code: 'agent_error',
            message: 'Order 2b-9 is unknown',
            count: 2,
            taskId: latest.id,
          },
          { message: 'No disk', count: 1, taskId: (await client.list({ parentId: parent.id })).items[0].id },
        ],
      });
      expect(await client.insight.attention({ tenant: 'nobody' })).toEqual({
        approvals: { count: 0, oldestAt: null },
        budgets: [],
        agents: [],
        stranded: [],
        diverged: [],
        undos: [],
        moreUndos: false,
        failures: [],
        moreFailures: false,
      });

      await client.decide(approvalId, { approved: true });
      await client.budgets.change(poor.id, { tokens: null });
      await client.resume('single');
      await poor.end();
      expect(await client.insight.attention()).toMatchObject({
        approvals: { count: 0 },
        budgets: [],
        agents: [],
      });
    });

    test('a timeline tells queued, running and waiting apart, and goes on from its cursor', async () => {
      const task = await submit(
        `await ${ASK}; await ctx.map('all', [child(''), child('')]); await ctx.waitFor('go')`,
      );
      expect(await reasonOf(task, 'signal')).toMatchObject({ signal: 'go' });
      const first = await client.insight.timeline(task.id);
      const [root, ...children] = first.tasks;
      expect(first).toMatchObject({ more: false, traceUrl: `http://127.0.0.1:16686/trace/${task.traceId}` });
      expect([typesOf(root).slice(0, 2), typesOf(root).at(-1)]).toEqual([['queued', 'started'], 'waiting']);
      expect(root).toMatchObject({ id: task.id, state: 'waiting', usage: USAGE });
      expect(root.steps).toMatchObject([
        { name: 'ask', state: 'succeeded', call: { model: 'default', ...USAGE } },
        { name: 'all', kind: 'map', state: 'succeeded' },
        { name: 'go', state: 'waiting', finishedAt: null },
      ]);
      expect(children.map((child) => [child.parentId, child.step, child.index, typesOf(child)])).toEqual(
        [0, 1].map((index) => [task.id, 'all', index, ['queued', 'started', 'succeeded']]),
      );
      expect((await client.insight.timeline(children[1].id)).tasks).toEqual([children[1]]);
      expect((await client.insight.timeline(task.id, { cursor: first.cursor })).tasks).toEqual([]);

      await client.cancel(task.id);
      expect((await client.insight.timeline(task.id, { cursor: first.cursor })).tasks).toMatchObject([
        { moves: [{ type: 'cancelled' }], steps: [{ name: 'go', state: 'abandoned' }] },
      ]);
      const fork = await client.fork(task.id, { fromStep: 'go' });
      const [{ steps }] = (await client.insight.timeline(fork.id)).tasks;
      expect(steps.filter(({ attempt }) => attempt === 0).map(({ name }) => name)).toEqual(['ask', 'all']);

      await expect(client.insight.timeline(task.id, { cursor: '999' })).rejects.toThrow(
        /the latest event is/,
      );
      await expect(client.insight.timeline(task.id, { tenant: 'nobody' })).rejects.toMatchObject({
        status: 404,
      });
    });

    test("a fork's kept steps stay in order while only some of them have been replayed", async () => {
      const task = await finish(`for (const name of ['c', 'b', 'a', 'last']) await ctx.step(name, () => 1)`);
      const input = { ...task.input, code: `await ctx.step('c', () => 2); await ctx.waitFor('go')` };
      const fork = await client.fork(task.id, { fromStep: 'last', input });
      await reasonOf(fork, 'signal');

      const [{ steps }] = (await client.insight.timeline(fork.id)).tasks;
      expect(steps.map(({ name }) => name)).toEqual(['c', 'b', 'a', 'go']);
      const first = await client.steps(fork.id, { limit: 1 });
      const rest = await client.steps(fork.id, { cursor: first.next });
      expect([...first.items, ...rest.items].map(({ name }) => name)).toEqual(['c', 'b', 'a', 'go']);
    });

    test('one step is read by its name, however that is spelled', async () => {
      const name = `a/1.1 ?#%ü${'€'.repeat(180)}`;
      const task = await finish(`await ctx.step('${name}', () => 7)`);
      expect(await client.step(task.id, name)).toMatchObject({ name, state: 'succeeded', output: 7 });
      await expect(client.step(task.id, 'other')).rejects.toThrow('has no step "other"');
      await expect(client.step(task.id, name, { tenant: 'nobody' })).rejects.toThrow('has no task');
    });

    test("a graph's timeline has its edges", async () => {
      const graph = await client.submitGraph({
        tasks: { a: { agent: 'echo' }, b: { agent: 'echo', after: ['a'] } },
      });
      const [, a, b] = (await client.insight.timeline(graph.id)).tasks;
      expect([a.node, a.after, b.node, b.after]).toEqual(['a', [], 'b', [a.id]]);
    });

    test('logs come in pages that are bounded by count and by size, with no gap', async () => {
      const task = await finish(`
        for (let n = 0; n < 2100; n++) ctx.log(n + (n < 300 ? ' '.repeat(16000) : ''));
        ctx.emit('own');
        await ctx.call('one', child("ctx.emit('not its own'); ctx.log('below')"))`);
      const pages = [await client.insight.logs(task.id)];
      while (pages.at(-1).more)
        pages.push(await client.insight.logs(task.id, { cursor: pages.at(-1).cursor }));
      const lines = pages.flatMap(({ items }) => items.map(({ data }) => (data.message ?? data.text).trim()));
      expect(lines).toEqual([...Array.from({ length: 2100 }, (_, n) => String(n)), 'own', 'below']);
      expect(pages[0].items.length).toBeLessThan(300);
    });

    test('changes are streamed for the tenant, and for a tree', async () => {
      const ofTenant = client.insight.changes();
      await ofTenant.next();
      const task = await submit(`await at(input.gate); ctx.log('on'); await at(input.gate + '.never')`);
      expect(await ofTenant.next()).toMatchObject({ done: false });
      await ofTenant.return();

      const ofTree = client.insight.changes({ taskId: task.id });
      while (!(await ofTree.next()).done) {
        const { items } = await client.insight.logs(task.id);
        if (items.some(({ data }) => data.message === 'on')) break;
        task.open();
      }
      await ofTree.return();
      await client.cancel(task.id);
      await expect(
        client.insight.changes({ taskId: task.id, tenant: 'nobody' }).next(),
      ).rejects.toMatchObject({ status: 404 });
    });

    test('every combination of filters finds what a plain search of all tasks would', async () => {
      const parent = await finish(
        `await ctx.map('all', [child('', { labels: { a: '1' } }), child('throw 1')])`,
      );
      const labels = { a: '1', b: '2' };
      await client.wait((await client.submit({ agent: 'echo', labels })).id);
      await client.submit({ agent: 'flow', labels, delay: '1h' });
      const { items: all } = await client.list();
      const choices = [
        [{ agent: 'flow' }, ({ agent }) => agent === 'flow'],
        [{ state: ['succeeded', 'queued'] }, ({ state }) => state !== 'failed'],
        [{ labels: { a: '1' } }, (task) => task.labels.a === '1'],
        [{ roots: true }, ({ parentId }) => !parentId],
        [{ rootId: parent.id }, ({ rootId }) => rootId === parent.id],
        [{ parentId: parent.id }, ({ parentId }) => parentId === parent.id],
      ];
      expect(all).toHaveLength(5);
      for (let mask = 0; mask < 2 ** choices.length; mask++) {
        const chosen = choices.filter((_, bit) => mask & (1 << bit));
        const filter = Object.assign({ limit: 3 }, ...chosen.map(([part]) => part));
        const first = await client.outlines(filter);
        const rest = first.next ? (await client.outlines({ ...filter, cursor: first.next })).items : [];
        const expected = all.filter((task) => chosen.every(([, matches]) => matches(task)));
        expect([filter, [...first.items, ...rest].map(({ id }) => id)]).toEqual([
          filter,
          expected.map(({ id }) => id),
        ]);
      }
      expect((await client.outlines()).items[0]).not.toHaveProperty('input');
    });

    test('so does every pair of the filters by subject, thread, version and time', async () => {
      const bound = `await ctx.sleep('nap', 1)`;
      const early = await submit(`${bound}; await ctx.waitFor('go')`, { subject: 'ada' });
      const middle = await finish(bound, { thread: 'a', labels: { a: '1' } });
      await finish(bound, { subject: 'ada', thread: 'a', limit: { key: 'b', max: 1 } });
      await client.signal(early.id, 'go');
      await early.end();
      await submit('', { subject: 'bob', thread: 'b', delay: '1h' });
      const { items: all } = await client.list();
      const [unbound, third] = all;
      const choices = [
        [{ subject: 'ada' }, ({ subject }) => subject === 'ada'],
        [{ thread: 'a' }, ({ id }) => id === middle.id || id === third.id],
        [{ version: 1 }, ({ id }) => id !== unbound.id],
        [{ createdAfter: middle.createdAt }, ({ createdAt }) => createdAt > middle.createdAt],
        [{ createdBefore: new Date(third.createdAt) }, ({ createdAt }) => createdAt < third.createdAt],
        [{ finishedAfter: middle.finishedAt }, ({ finishedAt }) => (finishedAt ?? '') > middle.finishedAt],
        [{ labels: { a: '1' } }, ({ id }) => id === middle.id],
        [{ agent: 'flow', state: 'queued' }, ({ id }) => id === unbound.id],
      ];
      for (const chosen of choices.flatMap((one, index) =>
        choices.slice(index).map((other) => [one, other]),
      )) {
        const filter = Object.assign({}, ...chosen.map(([part]) => part));
        const expected = all.filter((task) => chosen.every(([, matches]) => matches(task)));
        const { items } = await client.outlines(filter);
        expect([filter, items.map(({ id }) => id)]).toEqual([filter, expected.map(({ id }) => id)]);
      }
      expect((await client.list({ version: 2 })).items).toEqual([]);
      await expect(client.list({ createdAfter: 'yesterday' })).rejects.toThrow(
        'createdAfter: must be a time',
      );
    });

    test('diverged tasks are listed, and counted by a dry run of resume', async () => {
      const code = `if (!exists(input.gate)) { await ctx.step('pay', () => 1); await ctx.waitFor('go') }`;
      const tasks = [await submit(code), await submit(code)];
      for (const task of tasks) await reasonOf(task, 'signal');
      tasks[0].open();
      await client.signal(tasks[0].id, 'go');
      await reasonOf(tasks[0], 'diverged');
      expect((await client.list({ diverged: true })).items).toMatchObject([{ id: tasks[0].id }]);

      const body = { filter: { tenant, diverged: true }, skip: ['pay', 'go'], dryRun: true };
      expect((await flows.api.http('POST', '/v1/tasks/resume', { body })).body).toEqual({ count: 1 });
      expect(await client.get(tasks[0].id)).toMatchObject({ reason: { code: 'diverged' } });
    });

    test('a dry run only counts, and the audit log keeps no subject or thread', async () => {
      const filter = { subject: 'ada lovelace', thread: 'ada@example.com' };
      const task = await submit('', { ...filter, delay: '1h' });
      await submit('', { subject: filter.subject, delay: '1h' });
      expect(await client.cancelAll({ ...filter, dryRun: true })).toBe(1);
      expect((await client.get(task.id)).state).toBe('queued');
      expect([await client.cancelAll(filter), await client.retryAll({ ...filter, dryRun: true })]).toEqual([
        1, 1,
      ]);
      expect((await client.get(task.id)).state).toBe('cancelled');

      const { items } = await client.audit();
      expect(items[0].details).toMatchObject({ bySubject: true, byThread: true, dryRun: true, count: 1 });
      expect(JSON.stringify(items)).not.toMatch(/lovelace|example/);
    });

    test('a task that finished lately is found behind thousands that finished before it', async () => {
      const request = { agent: 'echo', delay: '1h' };
      const old = await client.submit(request);
      for (let batch = 0; batch < 2; batch++)
        await client.submitBatch(Array(1000).fill({ ...request, subject: 'x' }));
      await client.cancelAll({ subject: 'x' });
      const { finishedAt } = await finish('');
      await until(() => Date.now() > Date.parse(finishedAt) + 1);
      await client.cancel(old.id);
      expect((await client.list({ finishedAfter: finishedAt })).items).toMatchObject([{ id: old.id }]);
      expect(await client.retryAll({ finishedAfter: finishedAt })).toBe(1);
    });

    test('a label is found behind thousands of newer tasks', async () => {
      const request = { agent: 'echo', delay: '1h' };
      const old = await client.submit({ ...request, labels: { a: '1', b: '2' } });
      await client.submit({ ...request, labels: { a: '1' } });
      for (let batch = 0; batch < 2; batch++) await client.submitBatch(Array(1000).fill(request));
      expect((await client.list({ labels: { a: '1', b: '2' }, agent: 'echo' })).items).toMatchObject([
        { id: old.id },
      ]);
      expect(await client.cancelAll({ labels: { a: '1' } })).toBe(2);
    });

    test('many tasks with a label, far from both ends, are listed in order and all cancelled', async () => {
      const labels = { import: 'march' };
      const add = (count, rest) =>
        client.submitBatch(Array(count).fill({ agent: 'echo', delay: '1h', ...rest }));
      for (let batch = 0; batch < 2; batch++) await add(1000);
      const labelled = await add(600, { labels });
      for (let batch = 0; batch < 2; batch++) await add(1000);

      const first = await client.outlines({ labels, limit: 400 });
      const rest = await client.outlines({ labels, limit: 400, cursor: first.next });
      const listed = [...first.items, ...rest.items].map(({ id }) => id);
      expect(listed).toEqual(labelled.map(({ id }) => id).reverse());
      expect(await client.cancelAll({ labels })).toBe(600);
    });
  });
}
