import { useEffect, useState } from 'react';

const TICK_MS = 200;

/** The supervisor's time, often enough for bars to be seen growing. It stands still once there are none that do. */
export function useClock(aheadMs: number, isTicking: boolean): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (!isTicking) return undefined;
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [isTicking]);
  return now + aheadMs;
}
