// Run by `npm run record`: stores this version's database and interface, which later ones are checked against.
import { mkdirSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { version } from '../../package.json';
import { HOARDERS, startNeighbours } from '../support/payloads.js';
import { programs } from '../support/programs.mjs';
import { Stack } from '../support/stack.js';
import { DATABASES, fill, readBack, WAITERS } from './contents.js';
import { recordInterface } from './interface.js';
import { assertCanRecord, freeze } from './releases.js';

const withoutHostname = (text) => text.replaceAll(`${hostname()}:`, 'host:');

test(`records ${version}`, async () => {
  assertCanRecord(version);
  const neighbours = await startNeighbours();
  const stack = await Stack.create(['postgres', 'redis'], neighbours.env);
  try {
    const api = await stack.supervisor();
    for (const agents of [HOARDERS, WAITERS]) await stack.worker(api, agents);
    const { key, ids } = await fill(api, stack.postgres, neighbours);
    const answers = await readBack(api, ids);
    const options = ['--schema=godmode', '--no-owner', '--rows-per-insert=100', stack.postgres.url];
    const dump = await stack.start(join(programs.postgres, 'pg_dump'), options).result();
    expect(dump).toMatchObject({ code: 0, stderr: '' });

    const folder = join(DATABASES, version);
    mkdirSync(folder, { recursive: true });
    // Without its comments and psql's own commands, any client can run it.
    const sql = dump.stdout.replace(/^(--|\\).*\n/gm, '').replace(/\n{3,}/g, '\n\n');
    writeFileSync(join(folder, 'dump.sql'), withoutHostname(sql));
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
