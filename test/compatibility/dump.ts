import { hostname } from 'node:os';
import { join } from 'node:path';
import { programs } from '../support/programs.mjs';

export const withoutHostname = (text) => text.replaceAll(`${hostname()}:`, 'host:');

export async function dumpOf(stack) {
  const options = ['--schema=godmode', '--no-owner', '--rows-per-insert=100', stack.postgres.url];
  const dump = await stack.start(join(programs.postgres, 'pg_dump'), options).result();
  expect(dump).toMatchObject({ code: 0, stderr: '' });
  // Without its comments and psql's own commands, any client can run it.
  return withoutHostname(dump.stdout.replace(/^(--|\\).*\n/gm, '').replace(/\n{3,}/g, '\n\n'));
}
