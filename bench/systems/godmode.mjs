// As in production: REST with a key, a checked schema, encryption, the default log level and a separate worker.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/prepare-checkout.mjs';
import { freePort, until } from '../../test/support/process.mjs';
import { poster } from '../http.mjs';

const memoryOf = ({ pid }, field) =>
  new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] * 1024;

const cpuMsOf = (pid) => readFileSync(`/proc/${pid}/schedstat`, 'utf8').split(' ')[0] / 1e6;

// With the conditions that let it walk an index, so that counting costs little beside a long history.
const COUNT = `
  SELECT count(*)::int FROM godmode.tasks WHERE tenant = 'default' AND agent = $1 AND state = $2 AND attempt >= 0`;

/** `config` is the text of its godmode.yaml, and `noop` names the agent that gets the tasks. */
export async function start(
  rig,
  { agents = join(root, 'bench/agents'), noop = 'noop', variables, config } = {},
) {
  const [postgres, redis, port] = [await rig.postgres(), await rig.redis(), await freePort()];
  const key = randomBytes(32).toString('hex');
  const env = {
    PATH: process.env.PATH,
    GODMODE_PORT: port,
    GODMODE_URL: `http://127.0.0.1:${port}`,
    GODMODE_DATABASE_URL: postgres.url,
    GODMODE_REDIS_URL: redis.url,
    GODMODE_ADMIN_KEY: key,
    GODMODE_WEBHOOK_ALLOW: '127.0.0.1',
    GODMODE_SECRET: randomBytes(32).toString('hex'),
    ...variables,
  };
  if (config) {
    env.GODMODE_CONFIG = join(rig.folder, 'godmode.yaml');
    writeFileSync(env.GODMODE_CONFIG, config);
  }
  const godmode = (args, stdio) =>
    rig.start(process.execPath, [join(root, 'bin/godmode.js'), ...args], { env, stdio });
  const supervisor = godmode(
    ['serve'],
    ['ignore', 'ignore', openSync(join(rig.folder, 'supervisor.log'), 'w')],
  );
  await until(() => fetch(`${env.GODMODE_URL}/readyz`));
  const worker = godmode(['worker', agents]);
  await worker.printed('The worker is ready');

  const post = poster(env.GODMODE_URL, { authorization: `Bearer ${key}` });
  async function call(agent, input) {
    const task = await post('/v1/tasks', { agent, input }, { prefer: 'wait=30' });
    assert.equal(task.state, 'succeeded');
    return task.output;
  }
  const count = async (agent, state) => (await postgres.query(COUNT, [agent, state]))[0].count;
  const { createClient } = await import(join(root, 'dist/libs/client/src/index.js'));

  /** Of the supervisor, the worker and Postgres together; the memory is the first two's. */
  async function usage() {
    const sessions = await postgres.query(
      "SELECT pid FROM pg_stat_activity WHERE application_name = 'godmode'",
    );
    const pids = [supervisor.pid, worker.pid, ...sessions.map(({ pid }) => pid)];
    return {
      cpuMsByPid: new Map(pids.map((pid) => [pid, cpuMsOf(pid)])),
      bytes: memoryOf(supervisor, 'VmRSS') + memoryOf(worker, 'VmRSS'),
    };
  }

  return {
    tasks: 10_000,
    tasksWithSteps: 2000,
    client: createClient({ url: env.GODMODE_URL, key }),
    url: env.GODMODE_URL,
    key,
    secret: env.GODMODE_SECRET,
    rig,
    postgres,
    redis,
    supervisor,
    godmode,
    post,
    count,
    usage,
    worker,
    submit: (input) => post('/v1/tasks', { agent: noop, input }),
    submitBatch: (inputs) =>
      post('/v1/tasks/batch', { tasks: inputs.map((input) => ({ agent: noop, input })) }),
    publish: (channel, data) => post(`/v1/channels/${channel}/messages`, { data }),
    call: (input) => call(noop, input),
    callDynamic: (input) => call('noop-dynamic', input),
    stored: () => count(noop, 'succeeded'),
    residentBytes: () => memoryOf(supervisor, 'VmRSS'),
    workerBytes: () => memoryOf(worker, 'VmRSS'),
    peakBytes: () => memoryOf(supervisor, 'VmHWM'),
  };
}
