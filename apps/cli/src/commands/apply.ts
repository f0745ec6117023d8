import type { Client } from '#client';
import { LIMITS } from '#protocol';
import type { Schedule } from '#protocol/schedules';
import { connect } from '../connect.js';
import { InputChecker } from '../files/checker.js';
import { withLines } from '../files/refusals.js';
import { readSchedules } from '../files/schedule-file.js';
import { readSource } from '../files/source.js';

interface ApplyOptions {
  tenant?: string;
  prune?: boolean;
}

async function prune(client: Client, applied: Schedule[]): Promise<void> {
  let cursor: string | undefined;
  do {
    const { items, next } = await client.schedules({ limit: LIMITS.pageItems, cursor });
    for (const { name, tenant } of items) {
      if (applied.some((kept) => kept.name === name && kept.tenant === tenant)) continue;
      await client.deleteSchedule(name);
      console.log(`${name}: deleted`);
    }
    cursor = next ?? undefined;
  } while (cursor);
}

export async function apply(file: string, options: ApplyOptions): Promise<void> {
  const source = await readSource(file, 'yaml');
  const client = connect(options);
  const schedules = await readSchedules(source, new InputChecker(client), options.tenant);

  const applied: Schedule[] = [];
  for (const [name, entry] of schedules) {
    const schedule = await client.putSchedule(name, entry.value).catch((error: unknown) => {
      throw withLines(error, file, entry);
    });
    applied.push(schedule);
    console.log(`${name}: next tick at ${schedule.next[0] ?? 'no time'}`);
  }
  if (options.prune) await prune(client, applied);
}
