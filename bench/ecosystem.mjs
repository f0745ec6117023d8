// MCP against REST, and a webhook alone against one beside a dead receiver.
import assert from 'node:assert/strict';
import { connectMcp, CURRENT, overHttp, PREVIOUS } from '../test/support/mcp-client.mjs';
import { until } from '../test/support/process.mjs';
import { hang, Receiver } from '../test/support/receiver.mjs';
import { percentile, timed } from './figures.mjs';
import { inputFor } from './task.mjs';

const CALLS = 1000;
const DELIVERIES = { inARow: 100, atOnce: 2000, pending: 10_000 };
const EVENTS = ['task.succeeded'];

/** Of a receiver that answers: how long after its submit one task is heard of, and how many a second are. */
async function measureDeliveries(driver) {
  const { client } = driver.system;
  const receiver = await Receiver.start();
  const { secret } = await client.webhooks.put('live', { url: receiver.url, events: EVENTS });
  const heard = (count) => until(() => receiver.requests[count - 1], 300_000);

  const times = [];
  while (times.length < DELIVERIES.inARow) {
    const startedAt = performance.now();
    await driver.latencies(1);
    times.push((await heard(times.length + 1)).at - startedAt);
  }
  const total = DELIVERIES.inARow + DELIVERIES.atOnce;
  const startedAt = performance.now();
  await driver.single(DELIVERIES.atOnce);
  const floodMs = (await heard(total)).at - startedAt;

  const events = await receiver.events(secret);
  assert.equal(new Set(events.map(({ data }) => data.id)).size, total);
  await client.webhooks.delete('live');
  receiver.stop();
  return { ms: percentile(times, 50), perSecond: (DELIVERIES.atOnce / floodMs) * 1000 };
}

export const ECOSYSTEM_WORKLOADS = {
  /** Each side by its own published client. They take turns, so that a drift of the machine meets all alike. */
  async mcp({ system: { client, url, key } }) {
    const overMcp = async (revision, options) => {
      const mcp = await connectMcp(overHttp(url, key), revision);
      await mcp.listTools();
      return async (input) => (await mcp.call('noop', input, options)).structuredContent.output;
    };
    const ways = {
      restCallMs: (input) => client.run({ agent: 'noop', input }),
      mcpCallMs: await overMcp(CURRENT),
      mcpOlderCallMs: await overMcp(PREVIOUS),
      mcpProgressCallMs: await overMcp(CURRENT, { onprogress() {} }),
    };
    const times = Object.fromEntries(Object.keys(ways).map((way) => [way, []]));
    for (let number = 0; number < 2 * CALLS; number++) {
      for (const [way, call] of Object.entries(ways)) {
        times[way].push(await timed(async () => assert.deepEqual(await call(inputFor(number)), { number })));
      }
    }
    // The first half warms up.
    return Object.fromEntries(Object.keys(ways).map((way) => [way, percentile(times[way].slice(CALLS), 50)]));
  },

  async webhooks(driver) {
    const { client } = driver.system;
    await measureDeliveries(driver);
    const alone = await measureDeliveries(driver);

    const dead = await Receiver.start(hang);
    await client.webhooks.put('dead', { url: dead.url, events: EVENTS });
    await driver.single(DELIVERIES.pending);
    // It keeps its backlog, and gets no more, so that both runs store as many deliveries.
    await client.webhooks.put('dead', { url: dead.url, events: ['task.failed'] });
    const beside = await measureDeliveries(driver);
    assert.ok(dead.requests.length > 0);
    assert.deepEqual((await client.webhooks.deliveries({ webhook: 'dead', state: 'failed' })).items, []);
    return {
      hookMs: alone.ms,
      hooksPerSecond: alone.perSecond,
      hookBesideDeadMs: beside.ms,
      hooksBesideDeadPerSecond: beside.perSecond,
    };
  },
};

export function ecosystemTargets(figures) {
  const { restCallMs, mcpCallMs, mcpOlderCallMs, mcpProgressCallMs } = figures;
  const extraMs = Math.max(mcpCallMs, mcpOlderCallMs, mcpProgressCallMs) - restCallMs;
  return [
    { target: 'a call through MCP: under 5 ms more than over REST', ratio: extraMs / 5, atMost: 1 },
    {
      target: 'a webhook beside 10,000 pending for a dead receiver: no later, but for noise',
      ratio: figures.hookBesideDeadMs / figures.hookMs,
      atMost: 1.2,
    },
    {
      target: 'webhooks a second beside that receiver: no fewer, but for noise',
      ratio: figures.hooksBesideDeadPerSecond / figures.hooksPerSecond,
      atLeast: 0.8,
    },
  ];
}
