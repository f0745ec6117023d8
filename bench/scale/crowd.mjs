// Many workers, agents, tenants and open event streams on one supervisor, with work flowing through them all.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { Agent, request } from 'undici';
import { root } from '../../scripts/prepare-checkout.mjs';
import { until } from '../../test/support/process.mjs';
import { timed } from '../figures.mjs';
import { start } from '../systems/godmode.mjs';
import { inParallel, SUBMITTERS } from '../workloads.mjs';

const WORKERS = 200;
const AGENTS = 500;
const AGENTS_PER_WORKER = 10;
const TENANTS = 1000;
const STREAMS = 5000;
const TASKS = 20_000;
const LIMIT_MS = 600_000;

const agentFor = (number) => `agent-${number % AGENTS}`;
// The tenant moves on with each round of the agents, so that every queue is shared.
const tenantFor = (number) => `tenant-${(number + Math.floor(number / AGENTS)) % TENANTS}`;

/** The workers share one process, since as many processes would not fit. Each has its own socket and lease. */
export async function work({ url, key }) {
  const { createWorker } = await import(join(root, 'dist/libs/sdk/src/index.js'));
  const run = (input, ctx) => (input.waits ? ctx.waitFor('go') : input);
  for (let worker = 0; worker < WORKERS; worker++) {
    const names = Array.from({ length: AGENTS_PER_WORKER }, (_, n) =>
      agentFor(worker * AGENTS_PER_WORKER + n),
    );
    await createWorker({ url, key, agents: names.map((name) => ({ name, run })) });
  }
}

async function forEachNumber(count, action) {
  let next = 0;
  await inParallel(SUBMITTERS, count, () => action(next++));
}

/** Each follows a task that waits for a signal, with its tenant's own key. */
async function openStreams({ client, post, url }) {
  const keys = new Map();
  await forEachNumber(TENANTS, async (number) => {
    const tenant = `tenant-${number}`;
    keys.set(tenant, (await client.keys.create({ name: tenant, tenant, scopes: ['read'] })).key);
  });
  const dispatcher = new Agent({ bodyTimeout: 0 });
  const streams = [];
  await forEachNumber(STREAMS, async (number) => {
    const tenant = tenantFor(number);
    const { id } = await post('/v1/tasks', { agent: agentFor(number), tenant, input: { waits: true } });
    const headers = { authorization: `Bearer ${keys.get(tenant)}` };
    const { body } = await request(`${url}/v1/tasks/${id}/events`, { headers, dispatcher });
    streams.push({ id, tenant, text: body.text() });
  });
  return streams;
}

async function connectionsOf({ postgres, redis }) {
  const sessions = await postgres.query("SELECT FROM pg_stat_activity WHERE application_name = 'godmode'");
  // The one that asks is listed too.
  const clients = (await redis.command('CLIENT', 'LIST')).trim().split('\n');
  return { postgres: sessions.length, redis: clients.length - 1 };
}

export async function crowd(rig) {
  const system = await start(rig);
  const { url, key, post, postgres } = system;
  const countIs = (state, count) => async () => {
    const [row] = await postgres.query('SELECT count(*)::int FROM godmode.tasks WHERE state = $1', [state]);
    return row.count === count;
  };
  await rig.worker(import.meta.url, { url, key });
  const streams = await openStreams(system);
  await until(countIs('waiting', STREAMS), LIMIT_MS);

  let connections;
  const floodMs = await timed(async () => {
    await forEachNumber(TASKS, (n) => post('/v1/tasks', { agent: agentFor(n), tenant: tenantFor(n) }));
    connections = await connectionsOf(system);
    await until(countIs('succeeded', TASKS), LIMIT_MS);
  });

  await forEachNumber(STREAMS, (n) =>
    system.client.signal(streams[n].id, 'go', n, { tenant: streams[n].tenant }),
  );
  for (const { text } of streams) assert.match(await text, /event: succeeded/);
  const [{ lost }] = await postgres.query('SELECT sum(losses)::int AS lost FROM godmode.tasks');

  const megabytes = Math.round(system.peakBytes() / 1e6);
  console.log({ tasksPerSecond: Math.round((TASKS / floodMs) * 1000), megabytes, connections });
  return [
    { target: "the supervisor's peak memory: under 1 GB", ratio: megabytes / 1000, atMost: 1 },
    { target: 'attempts lost: none', ratio: lost, atMost: 0 },
  ];
}
