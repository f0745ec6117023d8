// As in production: REST with a key, a checked schema, encryption, the default log level and a separate worker.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/prepare-checkout.mjs';
import { freePort, until } from '../../test/support/process.mjs';
import { poster } from '../http.mjs';

export async function start(rig) {
  const [postgres, redis, port] = [await rig.postgres(), await rig.redis(), await freePort()];
  const key = randomBytes(32).toString('hex');
  const env = {
    PATH: process.env.PATH,
    GODMODE_PORT: port,
    GODMODE_URL: `http://127.0.0.1:${port}`,
    GODMODE_DATABASE_URL: postgres.url,
    GODMODE_REDIS_URL: redis.url,
    GODMODE_ADMIN_KEY: key,
    GODMODE_SECRET: randomBytes(32).toString('hex'),
  };
  const godmode = (args, stdio) =>
    rig.start(process.execPath, [join(root, 'bin/godmode.js'), ...args], { env, stdio });
  const supervisor = godmode(
    ['serve'],
    ['ignore', 'ignore', openSync(join(rig.folder, 'supervisor.log'), 'w')],
  );
  await until(() => fetch(`${env.GODMODE_URL}/readyz`));
  const worker = godmode(['worker', join(root, 'bench/agents')]);
  await worker.printed('The worker is ready');

  const post = poster(env.GODMODE_URL, { authorization: `Bearer ${key}` });
  async function call(agent, input) {
    const task = await post('/v1/tasks', { agent, input }, { prefer: 'wait=30' });
    assert.equal(task.state, 'succeeded');
    return task.output;
  }
  const SUCCEEDED = "SELECT count(*)::int FROM godmode.tasks WHERE agent = 'noop' AND state = 'succeeded'";

  return {
    tasks: 10_000,
    worker,
    submit: (input) => post('/v1/tasks', { agent: 'noop', input }),
    submitBatch: (inputs) =>
      post('/v1/tasks/batch', { tasks: inputs.map((input) => ({ agent: 'noop', input })) }),
    call: (input) => call('noop', input),
    callDynamic: (input) => call('noop-dynamic', input),
    stored: async () => (await postgres.query(SUCCEEDED))[0].count,
    peakBytes: () => /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${supervisor.pid}/status`, 'utf8'))[1] * 1024,
  };
}
