import pg from 'pg';
import { LIMITS } from '#protocol';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

describeWith(['postgres', 'redis'], 'submits that come faster than Postgres takes them', () => {
  let stack;
  afterAll(() => stack.stop());

  test('are refused with 429 and not stored, and the others are all kept', async () => {
    stack = await Stack.create(['postgres', 'redis']);
    const api = await stack.supervisor();
    await (await stack.worker(api)).stop();
    const body = { tasks: Array(LIMITS.batchTasks).fill({ agent: 'echo' }) };
    const submit = () => api.http('POST', '/v1/tasks/batch', { body });

    const blocker = new pg.Client(stack.postgres.url);
    await blocker.connect();
    await blocker.query('BEGIN; LOCK godmode.payloads IN SHARE MODE');
    const fitting = LIMITS.unstoredTasks / LIMITS.batchTasks;
    const answers = Array.from({ length: fitting + 1 }, submit);
    const refused = await Promise.race(answers);
    await blocker.end();

    expect(refused).toMatchObject({ status: 429, body: { code: 'rate_limited' } });
    expect(refused.headers.get('retry-after')).toBe('1');
    expect((await Promise.all(answers)).filter(({ status }) => status === 202)).toHaveLength(fitting);
    expect((await api.client.agent('echo')).backlog).toBe(LIMITS.unstoredTasks);
    expect((await submit()).status).toBe(202);
  });
});
