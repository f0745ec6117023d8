// Run by `npm run record`: stores this version's database and interface, which later ones are checked against.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../package.json';
import { HOARDERS, startNeighbours } from '../support/payloads.js';
import { Stack } from '../support/stack.js';
import { DATABASES, fill, readBack, WAITERS } from './contents.js';
import { dumpOf, withoutHostname } from './dump.js';
import { recordInterface } from './interface.js';
import { assertCanRecord, freeze } from './releases.js';

test(`records ${version}`, async () => {
  assertCanRecord(version);
  const neighbours = await startNeighbours();
  const stack = await Stack.create(['postgres', 'redis'], neighbours.env);
  try {
    const api = await stack.supervisor();
    for (const agents of [HOARDERS, WAITERS]) await stack.worker(api, agents);
    const { key, ids } = await fill(api, stack.postgres, neighbours);
    const answers = await readBack(api, ids);
    const dump = await dumpOf(stack);

    const folder = join(DATABASES, version);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'dump.sql'), dump);
    writeFileSync(
      join(folder, 'contents.json'),
      withoutHostname(JSON.stringify({ key, ids, answers }, null, 2)),
    );
    await recordInterface(api);
    freeze(version);
  } finally {
    await stack.stop();
    await neighbours.stop();
  }
});
