import { useSyncExternalStore } from 'react';

const relative = new Intl.RelativeTimeFormat('en', { style: 'narrow' });
const exact = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

export const formatTime = (at: string | number): string => exact.format(new Date(at));

function formatRelative(ms: number): string {
  const found = UNITS.find(([, size]) => Math.abs(ms) >= size);
  return found && Math.abs(ms) >= 2000 ? relative.format(Math.round(ms / found[1]), found[0]) : 'now';
}

function everySecond(tick: () => void) {
  const timer = setInterval(tick, 1000);
  return () => clearInterval(timer);
}

const thisSecond = () => Math.floor(Date.now() / 1000) * 1000;

/** The time, to the second. */
export const useNow = (): number => useSyncExternalStore(everySecond, thisSecond);

/** Such as "5m ago" or "in 2h", kept current, with the exact time on hover. */
export function Time({ at }: { at: string }) {
  const text = useSyncExternalStore(everySecond, () => formatRelative(Date.parse(at) - thisSecond()));
  return (
    <time dateTime={at} title={formatTime(at)} style={{ whiteSpace: 'nowrap' }}>
      {text}
    </time>
  );
}
