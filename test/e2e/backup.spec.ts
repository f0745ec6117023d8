import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { programs } from '../support/programs.mjs';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

describeWith(['postgres', 'redis'], 'a backup', () => {
  let stack;
  beforeAll(async () => {
    stack = await Stack.create(['postgres', 'redis'], { GODMODE_LEASE: '2s' });
  });
  afterAll(() => stack.stop());

  async function postgresTool(name, ...args) {
    const result = await stack.start(join(programs.postgres, name), args).result();
    expect(result).toMatchObject({ code: 0, stderr: '' });
  }

  test('taken while tasks run and restored with an empty Redis, lets them all finish, under the same keys', async () => {
    const before = await stack.supervisor();
    const worker = await stack.worker(before);
    const gate = stack.gate();
    const finished = await before.finish({ agent: 'echo', input: 'kept' });
    const running = await before.client.submit({ agent: 'single', input: { gate: gate.path } });
    await before.logged(running, 'waiting');
    const queued = await before.client.submit({ agent: 'single', input: {} });
    const ledger = stack.gate().path;
    const pay = `await ctx.step('pay', ({ idempotencyKey }) => mark(idempotencyKey))`;
    const code = `await ctx.waitFor('go'); const paying = child(${JSON.stringify(pay)});
      await ctx.call('one', paying); await ctx.map('two', [paying, paying], { concurrency: 1 }); await ctx.detach('later', paying)`;
    const parent = await before.client.submit({ agent: 'flow', input: { code, ledger } });
    await before.reasonIs(parent, 'signal');
    async function keysOfPayments({ client }) {
      writeFileSync(ledger, '');
      await client.signal(parent.id, 'go');
      await client.wait(parent.id);
      await client.wait((await client.step(parent.id, 'later')).output);
      return readFileSync(ledger, 'utf8').trim().split('\n');
    }
    await postgresTool('pg_dump', '--format=custom', '--file=godmode.dump', stack.postgres.url);
    gate.open();
    await before.client.wait(queued.id);
    const keys = await keysOfPayments(before);
    await worker.stop();
    await before.process.stop();

    const url = stack.postgres.url.replace(/postgres$/, 'restored');
    await stack.postgres.query('CREATE DATABASE restored');
    await postgresTool('pg_restore', '--no-owner', `--dbname=${url}`, 'godmode.dump');
    await stack.redis.command('FLUSHALL');
    const after = await stack.supervisor({ env: { GODMODE_DATABASE_URL: url } });
    await stack.worker(after);

    expect(
      await Promise.all([finished, running, queued].map(({ id }) => after.client.wait(id))),
    ).toMatchObject([
      { state: 'succeeded', attempt: 1, output: 'kept' },
      { state: 'succeeded', attempt: 2 },
      { state: 'succeeded', attempt: 1 },
    ]);
    expect([await keysOfPayments(after), new Set(keys).size]).toEqual([keys, 4]);
  });
});
