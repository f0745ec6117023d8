// It is not in the index, so that only what deals in schedules loads the cron parser.
import { type CronExpression, CronExpressionParser } from 'cron-parser';
import type { Issue } from '#protocol/errors';
import { messageOf } from '#util/text';

interface Cron {
  cron?: string;
  timezone?: string;
}

/** `time` is milliseconds since 1970. The seed makes "H" mean the same on every replica. */
export function cronFrom({ cron = '', timezone = 'UTC' }: Cron, time: number): CronExpression {
  return CronExpressionParser.parse(cron.trim(), { tz: timezone, currentDate: time, hashSeed: 'godmode' });
}

export function timingIssues(timing: Cron): Issue[] {
  const { timezone = 'UTC' } = timing;
  try {
    new Intl.DateTimeFormat('en', { timeZone: timezone });
  } catch {
    return [
      { path: 'timezone', message: `"${timezone}" is not a time zone. Give a name such as "Europe/Berlin".` },
    ];
  }
  const cron = timing.cron?.trim();
  if (!cron) return [];
  // The parser would fill in what is missing, so that "0 9" would tick every second.
  if (!cron.startsWith('@') && ![5, 6].includes(cron.split(/\s+/).length)) {
    return [
      {
        path: 'cron',
        message: 'must have five fields (minute, hour, day, month, weekday), or six with seconds first',
      },
    ];
  }
  try {
    cronFrom(timing, Date.now()).next();
    return [];
  } catch (error) {
    return [{ path: 'cron', message: `"${cron}" is not a cron line that ever ticks: ${messageOf(error)}` }];
  }
}
