// When a schedule ticks. Times are milliseconds since 1970.
import { CronExpressionParser } from 'cron-parser';
import { describeIssues, messageOf, Refusal, type ScheduleDefinition } from '#protocol';

export type Timing = Pick<ScheduleDefinition, 'cron' | 'timezone' | 'every'>;

// The seed makes "H" mean the same on every replica.
const parse = ({ cron = '', timezone }: Timing, time: number) =>
  CronExpressionParser.parse(cron, { tz: timezone, currentDate: time, hashSeed: 'godmode' });

/** For an interval, `time` must itself be a tick, or the moment from which it counts. */
export function tickAfter(timing: Timing, time: number): number {
  return timing.every ? time + Math.round(timing.every) : parse(timing, time).next().getTime();
}

export function ticksFrom(timing: Timing, first: number, count: number): number[] {
  const ticks = [first];
  while (ticks.length < count) ticks.push(tickAfter(timing, ticks.at(-1) ?? first));
  return ticks;
}

/** The last tick that is not after `time`, given the tick `first` that is not either. */
export function lastTickBy(timing: Timing, first: number, time: number): number {
  if (timing.every) return time - ((time - first) % Math.round(timing.every));
  // Going backwards can disagree with going forwards around a change of the clocks, so it only finds a start.
  let tick = first;
  const near = parse(timing, time).take(-3).at(-1)?.getTime() ?? first;
  for (let next = tickAfter(timing, Math.max(first, near)); next <= time; next = tickAfter(timing, next))
    tick = next;
  return tick;
}

function refuse(path: string, message: string): never {
  const issues = [{ path, message }];
  throw new Refusal('invalid_request', describeIssues(issues), issues);
}

export function assertTiming(timing: Timing): void {
  const { cron, timezone } = timing;
  try {
    new Intl.DateTimeFormat('en', { timeZone: timezone });
  } catch {
    refuse('timezone', `"${timezone}" is not a time zone. Give a name such as "Europe/Berlin".`);
  }
  if (!cron) return;
  // The parser would fill in what is missing, so that "0 9" would tick every second.
  if (!cron.startsWith('@') && ![5, 6].includes(cron.split(/\s+/).length)) {
    refuse('cron', 'must have five fields (minute, hour, day, month, weekday), or six with seconds first');
  }
  try {
    tickAfter(timing, Date.now());
  } catch (error) {
    refuse('cron', `"${cron}" is not a cron line that ever ticks: ${messageOf(error)}`);
  }
}

export interface Due {
  /** Those that get a task. */
  ticks: number[];
  next: number;
}

const TICKS_AT_ONCE = 100;

/** A tick before `missedBefore` passed while no supervisor could see to it. */
export function dueTicks(
  schedule: Timing & Pick<ScheduleDefinition, 'catchUp'>,
  { first, now, missedBefore }: { first: number; now: number; missedBefore: number },
): Due {
  if (first < missedBefore && schedule.catchUp !== 'all') {
    const last = lastTickBy(schedule, first, missedBefore);
    return { ticks: schedule.catchUp === 'one' ? [last] : [], next: tickAfter(schedule, last) };
  }
  const due: Due = { ticks: [], next: first };
  for (; due.next <= now && due.ticks.length < TICKS_AT_ONCE; due.next = tickAfter(schedule, due.next))
    due.ticks.push(due.next);
  return due;
}
