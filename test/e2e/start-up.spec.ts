import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { isAlive } from '../support/alive.js';
import { freePort, until } from '../support/process.mjs';
import { AGENTS, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

let stack;
afterEach(() => stack.stop());

/** The command must fail with one line of plain words, and no stack. */
async function expectRefusal(args, env, message) {
  const { code, stderr } = await stack.godmode(args, { env }).result();
  expect({ code, said: stderr.trim().split('\n').at(-1) }).toEqual({
    code: 1,
    said: expect.stringMatching(message),
  });
  return stderr;
}

test.each([
  [['serve'], { GODMODE_SECRET: '', GODMODE_ADMIN_KEY: '' }, /Set GODMODE_ADMIN_KEY and GODMODE_SECRET/],
  [['serve'], { GODMODE_SECRET: 'short' }, /GODMODE_SECRET: must be at least 32/],
  [['serve'], { GODMODE_PORT: 'http' }, /GODMODE_PORT: must be a port/],
  [['serve'], { GODMODE_LEASE: 'long' }, /GODMODE_LEASE: must be milliseconds/],
  [['serve'], { GODMODE_DATABASE_URL: 'mysql://db' }, /GODMODE_DATABASE_URL: must be a URL such as postgres/],
  [['serve'], {}, /GODMODE_DATABASE_URL is unset or empty.*Or add --embedded/],
  [['serve'], { GODMODE_DATABASE_URL: '' }, /GODMODE_DATABASE_URL is unset or empty/],
  [['migrate'], { GODMODE_DATABASE_URL: '' }, /GODMODE_DATABASE_URL is unset or empty/],
  [['serve', '--embedded'], { GODMODE_DATABASE_URL: 'postgres://127.0.0.1/jobs' }, /name two databases/],
  [['serve', '--embedded'], { GODMODE_DATA: '' }, /GODMODE_DATA is empty/],
  [['dev', 'nowhere'], {}, /no folder "nowhere".*godmode init/],
  [['tasks'], { GODMODE_ADMIN_KEY: '' }, /No God Mode is running here/],
])('godmode %j with %j says what is wrong', async (args, env, message) => {
  stack = await Stack.create();
  await expectRefusal(args, env, message);
  if (args[0] !== 'dev') expect(existsSync(stack.env.GODMODE_DATA)).toBe(false);
});

test('`serve` names the embedded database that it finds, and goes on with it only when told to', async () => {
  stack = await Stack.create();
  const first = await stack.supervisor();
  await first.client.board.put('plan', 'kept');
  await first.process.stop();

  await expectRefusal(['serve'], {}, /To go on with the embedded database in \S+data, add --embedded/);
  expect(await (await stack.supervisor()).client.board.get('plan')).toMatchObject({ value: 'kept' });
});

test('a database that does not answer is named, without its password', async () => {
  stack = await Stack.create();
  const GODMODE_DATABASE_URL = `postgres://me:hunter2@127.0.0.1:${await freePort()}/jobs`;
  const message =
    /Cannot use Postgres at postgres:\/\/127.0.0.1:\d+\/jobs: .*ECONNREFUSED.*GODMODE_DATABASE_URL/;
  expect(await expectRefusal(['serve'], { GODMODE_DATABASE_URL }, message)).not.toContain('hunter2');
});

test('a second dev on one data folder is refused, and a killed one leaves it usable', async () => {
  stack = await Stack.create();
  const first = await stack.dev(AGENTS, {}, { isFirstStart: true });
  await expectRefusal(
    ['dev', AGENTS],
    {},
    new RegExp(`process ${first.process.pid}\\) is using the data folder`),
  );
  const task = await first.finish({ agent: 'echo', input: 'kept' });

  await first.process.stop('SIGKILL');
  const second = await stack.dev(AGENTS);
  expect([second.key, (await second.client.get(task.id)).output]).toEqual([first.key, 'kept']);
});

test('a killed dev that nobody has reaped holds no data folder', async () => {
  stack = await Stack.create();
  const first = await stack.dev(AGENTS);
  await first.process.stop('SIGKILL');
  const parent = spawn('sh', ['-c', 'sleep 600 & echo $!; exec sleep 600']);
  try {
    const zombie = Number(await once(parent.stdout, 'data'));
    process.kill(zombie, 'SIGKILL');
    await until(() => !isAlive(zombie));
    writeFileSync(join(stack.env.GODMODE_DATA, 'lock'), String(zombie));
    expect((await stack.dev(AGENTS)).key).toBe(first.key);
  } finally {
    parent.kill();
  }
});

test("signing out ends the link that `dev` printed, and leaves the link's other sessions", async () => {
  stack = await Stack.create();
  const { url, signInUrl } = await stack.dev(AGENTS);
  const openLink = () => fetch(signInUrl, { redirect: 'manual' });
  const signIn = async () => ({ cookie: (await openLink()).headers.get('set-cookie').split(';')[0] });
  const [leaving, staying] = [await signIn(), await signIn()];

  await fetch(`${url}/sign-out`, { method: 'POST', headers: leaving });
  expect((await openLink()).status).toBe(401);
  expect((await fetch(`${url}/v1/me`, { headers: staying })).status).toBe(200);
});

test('a damaged embedded database is named, and left as it is', async () => {
  stack = await Stack.create();
  await (await stack.dev(AGENTS)).process.stop();
  const control = join(stack.env.GODMODE_DATA, 'postgres/global/pg_control');
  writeFileSync(control, 'damaged');

  await expectRefusal(['dev', AGENTS], {}, /The database in \S+postgres cannot be opened: .*from a backup/);
  expect(readFileSync(control, 'utf8')).toBe('damaged');
});

describeWith(['postgres'], 'on a Postgres server', () => {
  beforeEach(async () => {
    stack = await Stack.create(['postgres']);
  });

  test('a wrong database name, a port in use, a wrong secret and a wrong key disturb nothing', async () => {
    const api = await stack.supervisor();
    await stack.worker(api);
    const task = await api.finish({ agent: 'echo', input: 'kept' });
    const other = createServer().listen(0, '127.0.0.1');
    await once(other, 'listening');
    const wrong = 'wrong'.repeat(8);

    await expectRefusal(
      ['serve'],
      { GODMODE_DATABASE_URL: `${stack.postgres.url}x` },
      /"postgresx" does not exist/,
    );
    // The keys differ from the running supervisor's, and a start that fails must not replace its key.
    await expectRefusal(
      ['serve'],
      { GODMODE_PORT: other.address().port, GODMODE_ADMIN_KEY: wrong },
      /Port \d+ .* already in use.*GODMODE_PORT/,
    ).finally(() => other.close());
    await expectRefusal(
      ['serve'],
      { GODMODE_SECRET: wrong, GODMODE_ADMIN_KEY: wrong },
      /GODMODE_SECRET is not the one/,
    );
    await expectRefusal(
      ['worker', AGENTS],
      { GODMODE_URL: api.url, GODMODE_KEY: wrong },
      /refused this worker: 401/,
    );

    const keys = await stack.postgres.query(
      "SELECT FROM godmode.keys WHERE hash = encode(sha256($1), 'hex')",
      [wrong],
    );
    expect([keys, (await api.client.get(task.id)).output]).toEqual([[], 'kept']);
  });

  test('--no-migrate needs the migrations, and several may migrate at once', async () => {
    await expectRefusal(['serve', '--no-migrate'], {}, /Run `godmode migrate`/);
    const results = await Promise.all([1, 2, 3].map(() => stack.godmode(['migrate']).result()));
    expect(results).toEqual(Array(3).fill({ code: 0, stdout: 'The database is up to date.\n', stderr: '' }));
    await stack.godmode(['serve', '--no-migrate']).printed('The supervisor is ready');
  });

  test('a worker that starts before its supervisor waits for it', async () => {
    const port = await freePort();
    const worker = stack.godmode(['worker', AGENTS], { env: { GODMODE_URL: `http://127.0.0.1:${port}` } });
    await worker.printed('No connection to the supervisor');
    const api = await stack.supervisor({ port });
    await api.online('echo');
    expect(await api.client.run({ agent: 'echo', input: 1 })).toBe(1);
  });
});
