import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../support/process.mjs';
import { describeWith } from '../support/suites.js';
import { pythonStack } from './support.js';

describeWith(['TEST_PYTHON'], "Python's context, on a supervisor", () => {
  let stack, api, client;
  const linesOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8').trim().split('\n') : []);
  const approvalOf = (task) =>
    until(async () => (await client.approvals()).items.find(({ taskId }) => taskId === task.id));

  beforeAll(async () => {
    stack = await pythonStack();
    api = await stack.supervisor();
    client = api.client;
    await stack.worker(api, join(__dirname, 'context'));
  });
  afterAll(() => stack.stop());

  test('an edit and a signal must fit their models, and come back as models', async () => {
    const task = await client.submit({ agent: 'review' });
    const { id, data } = await approvalOf(task);
    expect(data).toEqual({ usd: '9.90', until: '2030-01-01T00:00:00', lasts: 'PT1.5S' });
    await expect(client.decide(id, { approved: true, data: { usd: 5 } })).rejects.toMatchObject({
      status: 422,
    });
    await client.decide(id, { approved: true, data: { ...data, usd: '0.10' } });
    await api.reasonIs(task, 'signal');
    await expect(client.signal(task.id, 'code', { digits: 'x' })).rejects.toMatchObject({ status: 422 });
    await client.signal(task.id, 'code', { digits: 3 });
    expect((await client.wait(task.id)).output).toEqual({ ...data, usd: '0.30' });
    expect((await api.stepsOf(task))[0].output).toEqual(data);
  });

  test('a rejected approval is false', async () => {
    const task = await client.submit({ agent: 'review' });
    await client.decide((await approvalOf(task)).id, { approved: false, comment: 'no' });
    expect((await client.wait(task.id)).error.message).toBe('Rejected: no');
  });

  test("children's outputs are typed, and their failures can be caught", async () => {
    expect(await client.run({ agent: 'family' })).toEqual([2, 4, 6, [true, false], 'Negative']);
  });

  test("a child's failure in a TaskGroup fails the parent as it would alone", async () => {
    expect(await api.finish({ agent: 'orphan' })).toMatchObject({
      error: { code: 'child_failed', cause: { name: 'FatalError', message: 'Negative' } },
    });
  });

  test('a map past the size of a step is read in pages, also in a replay', async () => {
    expect(await client.run({ agent: 'paged' })).toEqual(Array(6).fill(3_000_000));
  });

  test('a chain goes on with a successor', async () => {
    expect(await client.run({ agent: 'counter', input: 0 })).toBe('stopped at 2');
  });

  test('a message is published once, and its listener gets it typed', async () => {
    await client.run({ agent: 'announcer' });
    const { items } = await client.list({ agent: 'listener' });
    const tasks = await Promise.all(items.reverse().map(({ id }) => client.wait(id)));
    expect(tasks.map(({ output }) => output)).toEqual([['orders.sold', 'announcer', 7], 'thanks']);
  });

  test('parking raises nothing in the handler, and its memory is freed all the same', async () => {
    const { path } = stack.gate();
    const task = await client.submit({ agent: 'patient', input: path });
    await api.reasonIs(task, 'signal');
    expect(await client.run({ agent: 'collect' })).toBe(0);
    expect(linesOf(path)).toEqual([]);
    await client.signal(task.id, 'go', 1);
    await client.wait(task.id);
    expect(linesOf(path)).toEqual(['finally', 'released']);
  });

  test('a task parks only once its work outside steps is done', async () => {
    const task = await client.submit({ agent: 'busy' });
    await until(async () => (await client.get(task.id)).state === 'waiting');
    expect((await api.stepsOf(task)).map(({ name, state }) => `${name} ${state}`).sort()).toEqual([
      'after succeeded',
      'asyncio sleep 1 succeeded',
      'go waiting',
    ]);
  });

  test('a timeout that has won a race wins it in a replay, unless it has only failed an attempt', async () => {
    const task = await client.submit({ agent: 'hurried', input: 'catches' });
    await api.reasonIs(task, 'signal');
    await client.signal(task.id, 'go', 1);
    expect((await client.wait(task.id)).output).toBe('unchecked');
    expect(await client.run({ agent: 'hurried', input: 'raises', retry: { backoff: 0 } })).toBe('clean');
  });

  test('the next try waits for a thread that has passed its timeout', async () => {
    const [{ path: ledger }, gate] = [stack.gate(), stack.gate()];
    const task = await client.submit({ agent: 'stubborn', input: { ledger, gate: gate.path } });
    await until(async () => (await api.attemptsOf(task))[0]?.outcome === 'released');
    gate.open();
    expect((await client.wait(task.id)).state).toBe('succeeded');
    const [began] = linesOf(ledger);
    expect(linesOf(ledger)).toEqual([began, 'ended', began, 'ended']);
  });

  test("a failed try's text is taken back", async () => {
    const events = await api.eventsOf(await api.finish({ agent: 'restless' }));
    const standing = events.reduce(
      (kept, event) =>
        event.type === 'reset'
          ? kept.filter(({ id }) => id <= event.data.after)
          : event.type === 'text'
            ? [...kept, event]
            : kept,
      [],
    );
    expect(standing.map(({ data }) => data.text).join('')).toBe('Before. try 2');
  });
});
