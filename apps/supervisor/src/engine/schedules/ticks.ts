// When a schedule ticks. Times are milliseconds since 1970.
import type { ScheduleDefinition } from '#protocol';
import { cronFrom } from '#validation/timing';

export type Timing = Pick<ScheduleDefinition, 'cron' | 'timezone' | 'every'>;

/** For an interval, `time` must itself be a tick, or the moment from which it counts. */
export function tickAfter(timing: Timing, time: number): number {
  return timing.every ? time + Math.round(timing.every) : cronFrom(timing, time).next().getTime();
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
  const near = cronFrom(timing, time).take(-3).at(-1)?.getTime() ?? first;
  for (let next = tickAfter(timing, Math.max(first, near)); next <= time; next = tickAfter(timing, next))
    tick = next;
  return tick;
}

export interface Due {
  /** The ticks that get a task. */
  ticks: number[];
  next: number;
}

const TICKS_AT_ONCE = 100;

/** A tick before `missedBefore` passed while no supervisor could submit it. */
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
