// Channels, against plain tasks on the same system.
import { until } from '../test/support/process.mjs';
import { percentile, timed } from './figures.mjs';
import { inputFor } from './task.mjs';
import { inParallel, SUBMITTERS } from './workloads.mjs';

const MESSAGES = 5000;
const CHANNELS = 100;
const IN_A_ROW = 500;
const IDLE_CHANNELS = 20_000;

export const CHANNEL_WORKLOADS = {
  async channels(driver) {
    const { client, count, publish } = driver.system;
    let sent = 0;
    const allDelivered = () => until(async () => (await count('listener', 'succeeded')) === sent, 300_000);
    const flood = () =>
      timed(async () => {
        await inParallel(SUBMITTERS, MESSAGES, () => publish(`bench.${sent++ % CHANNELS}`, inputFor(sent)));
        await allDelivered();
      });
    await flood();
    const { perSecond: plainPerSecond } = await driver.single(MESSAGES);
    const deliveriesPerSecond = (MESSAGES / (await flood())) * 1000;

    // They gather while the agent is paused, so that each is waiting when the last one ends.
    await client.pause('listener');
    await inParallel(SUBMITTERS, IN_A_ROW, () => publish('bench.one', inputFor(sent++)));
    await client.resume('listener');
    await allDelivered();
    const { items } = await client.list({ agent: 'listener', limit: IN_A_ROW });
    const ends = items.map(({ finishedAt }) => Date.parse(finishedAt)).sort((a, b) => a - b);
    const gapMs = percentile(
      ends.slice(1).map((end, index) => end - ends[index]),
      50,
    );
    const plainMs = percentile(await driver.latencies(IN_A_ROW), 50);

    const publishMs = async () => {
      const times = [];
      while (times.length < IN_A_ROW) times.push(await timed(() => publish('unheard', null)));
      return percentile(times, 50);
    };
    const amongFewMs = await publishMs();
    let opened = 0;
    await inParallel(SUBMITTERS, IDLE_CHANNELS, () => publish(`idle.${opened++}`, null));
    return {
      plainPerSecond,
      deliveriesPerSecond,
      plainMs,
      gapMs,
      amongFewMs,
      amongManyMs: await publishMs(),
    };
  },
};
