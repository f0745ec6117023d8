// Usage: npm run screenshot
// Makes the README's picture of the console. It needs Postgres, Redis and Chromium.
import { join } from 'node:path';
import { openBrowser } from '../bench/console/browser.mjs';
import { Rig } from '../bench/rig.mjs';
import { until } from '../test/support/process.mjs';
import { root } from './prepare-checkout.mjs';
import { startFleet } from './screenshot/fleet.mjs';

const FILE = join(root, 'docs/console.png');

const rig = new Rig();
try {
  const fleet = await startFleet(rig);
  const { client } = fleet;
  const page = await openBrowser(rig, fleet, {
    viewport: { width: 1440, height: 900 },
    deviceScaleFactor: 1.5,
    colorScheme: 'dark',
  });
  async function report(market) {
    const request = {
      agent: 'market-report',
      input: { market },
      labels: { team: 'strategy' },
      budget: { usd: 2 },
    };
    const { id } = await client.submit(request);
    await until(async () => (await client.get(id)).reason?.code === 'approval');
    return id;
  }
  // The first has the time that agents take to load in it.
  await report('solar panels');
  await page.goto(`/tasks/${await report('heat pumps')}`);
  await page.getByRole('button', { name: 'Review' }).waitFor();
  await page.getByRole('link', { name: 'report.md' }).waitFor();
  await page.screenshot({ path: FILE });
  console.log(`Wrote ${FILE}`);
} finally {
  await rig.stop();
}
