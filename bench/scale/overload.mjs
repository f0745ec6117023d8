// Ten times the tasks that the system can run, sent when they are due, however the earlier ones fare.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, request } from 'undici';
import { until } from '../../test/support/process.mjs';
import { percentile, timed } from '../figures.mjs';
import { start } from '../systems/godmode.mjs';
import { inputFor } from '../task.mjs';
import { Driver } from '../workloads.mjs';

const FACTOR = 10;
const SECONDS = 30;
const BATCH = 100;

/** It opens a connection for each request that finds none free. Gives how many got each status, and how soon. */
async function flood({ url, key }, tasksPerSecond) {
  const options = {
    method: 'POST',
    dispatcher: new Agent(),
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify({ tasks: Array(BATCH).fill({ agent: 'leaf', input: inputFor(0) }) }),
  };
  const timesByStatus = {};
  async function send() {
    const began = performance.now();
    const { statusCode, body } = await request(`${url}/v1/tasks/batch`, options);
    await body.dump();
    (timesByStatus[statusCode] ??= []).push(performance.now() - began);
  }

  const [began, sent] = [performance.now(), []];
  while (sent.length * BATCH < tasksPerSecond * SECONDS) {
    sent.push(send());
    const earlyMs = began + (sent.length * BATCH * 1000) / tasksPerSecond - performance.now();
    if (earlyMs > 0) await sleep(earlyMs);
  }
  await Promise.all(sent);
  const summaryOf = (times) => ({ requests: times.length, p99: Math.round(percentile(times, 99)) });
  return Object.fromEntries(
    Object.entries(timesByStatus).map(([status, times]) => [status, summaryOf(times)]),
  );
}

export async function overload(rig) {
  const system = await start(rig);
  const driver = new Driver(system);
  await driver.warmUp();
  const before = (await driver.batch(system.tasks)).perSecond;

  const answers = await flood(system, FACTOR * before);
  console.table(answers);
  const accepted = answers[202].requests * BATCH;
  const drainMs = await timed(() =>
    until(async () => {
      await sleep(1000);
      return (await system.count('leaf', 'succeeded')) >= accepted;
    }, 600_000),
  );
  assert.equal(await system.count('leaf', 'succeeded'), accepted);
  const after = (await driver.batch(system.tasks)).perSecond;

  console.log({ before, after, accepted, drainMs, megabytes: system.peakBytes() / 1e6 });
  const others = Object.keys(answers).filter((status) => status !== '202' && status !== '429');
  return [
    { target: 'requests refused with 429: some', ratio: answers[429]?.requests ?? 0, atLeast: 1 },
    { target: 'other refusals: none', ratio: others.length, atMost: 0 },
    { target: 'tasks a second afterwards: as before, but for noise', ratio: after / before, atLeast: 0.8 },
  ];
}
