/* global requestAnimationFrame -- some of these functions run in the page */
import { percentile, timed } from '../figures.mjs';
import { medianMs } from './lists.mjs';

const FRAMES = 240;
const SCROLL_PX = 120;

/** As it is sent, which is gzipped, to a browser that has none of it yet. */
export async function firstScript(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Network.clearBrowserCache');
  await page.goto('/');
  await page.locator('canvas').first().waitFor();
  const bytes = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name }) => name.endsWith('.js'))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
  return { firstScriptKb: bytes / 1000 };
}

/** The time between frames, while a list is scrolled as fast as a flick of the wheel. */
async function scroll(list) {
  const frames = await list.evaluate(
    async (element, [count, step]) => {
      const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));
      const times = [];
      element.scrollTop = 0;
      while (times.length <= count) {
        times.push(await nextFrame());
        element.scrollTop += step;
      }
      return times.slice(1).map((time, index) => time - times[index]);
    },
    [FRAMES, SCROLL_PX],
  );
  return { frameP50Ms: percentile(frames, 50), frameP99Ms: percentile(frames, 99) };
}

export async function largeTree(page, client, count) {
  const { id } = await client.submit({ agent: 'fan-out', input: { count: count - 1 } });
  await client.wait(id);
  const openMs = await medianMs(async () => {
    await page.goto(`/tasks/${id}`);
    await page.getByText(`${count.toLocaleString('en')} tasks`).waitFor();
    await page.locator('[role=treeitem]').nth(2).waitFor();
  });
  return { tree: { openMs, ...(await scroll(page.getByRole('tree'))) } };
}

/** Notes the longest time for which the page could not answer. */
function watchStalls() {
  globalThis.longestStallMs = 0;
  new PerformanceObserver((stalls) => {
    for (const { duration } of stalls.getEntries())
      globalThis.longestStallMs = Math.max(globalThis.longestStallMs, duration);
  }).observe({ type: 'longtask' });
}

export async function largeLog(page, client, lines) {
  const { id } = await client.submit({ agent: 'talker', input: { lines, outputBytes: 4 * 1024 * 1024 } });
  await client.wait(id);
  await page.addInitScript(watchStalls);
  const firstLinesMs = await timed(async () => {
    await page.goto(`/tasks/${id}?view=logs`);
    await page.locator('[role=option]').first().waitFor();
  });
  const restMs = await timed(() =>
    page.getByText(`${lines.toLocaleString('en')} lines`, { exact: true }).waitFor({ timeout: 300_000 }),
  );
  await page.getByText('Download all').waitFor();
  const frames = await scroll(page.getByRole('listbox'));
  const longestStallMs = await page.evaluate(() => globalThis.longestStallMs);
  return { log: { firstLinesMs, allLinesMs: firstLinesMs + restMs, longestStallMs, ...frames } };
}
