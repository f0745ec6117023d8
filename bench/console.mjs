// Usage: node bench/console.mjs [--tasks N] [--tree N] [--lines N]
// The console's routes over a long history, and its pages in Chromium. Build first.
import { parseArgs } from 'node:util';
import { openBrowser } from './console/browser.mjs';
import { writeHistory } from './console/history.mjs';
import { medianMs, timeLists } from './console/lists.mjs';
import { firstScript, largeLog, largeTree } from './console/pages.mjs';
import { Rig } from './rig.mjs';
import { start } from './systems/godmode.mjs';

const { values: options } = parseArgs({
  options: {
    tasks: { type: 'string', default: '1000000' },
    tree: { type: 'string', default: '10000' },
    lines: { type: 'string', default: '100000' },
  },
});

async function history({ client, postgres, secret }) {
  const rootId = await writeHistory(postgres, secret, Number(options.tasks));
  const overviewMs = {};
  for (const range of ['1h', '24h', '30d']) {
    const read = () =>
      Promise.all([
        client.insight.activity({ range }),
        client.insight.attention({ range }),
        client.outlines({ limit: 1 }),
      ]);
    overviewMs[range] = await medianMs(read);
  }
  const lists = await timeLists(client, rootId);
  return {
    overviewMs,
    filters: lists.length,
    medianListMs: lists[lists.length >> 1].ms,
    slowestLists: lists.slice(0, 5),
  };
}

const rig = new Rig();
process.once('SIGINT', () => rig.stop().finally(() => process.exit(1)));
try {
  const system = await start(rig);
  const print = (figures) => console.dir(figures, { depth: null });
  print(await history(system));
  const page = await openBrowser(rig, system);
  print(await firstScript(page));
  print(await largeTree(page, system.client, Number(options.tree)));
  print(await largeLog(page, system.client, Number(options.lines)));
} finally {
  await rig.stop();
}
