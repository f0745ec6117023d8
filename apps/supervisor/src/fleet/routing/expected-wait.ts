import { isHealthy, type Placement, runningOf, slotsOf, sumOf } from '../registry/index.js';

/** For an agent that has not finished a task yet. */
const ASSUMED_MS = 1000;

export interface WaitEstimate {
  /** Infinite for an agent that is paused or has no healthy worker. */
  waitMs: number;
  /** Running and queued tasks for each slot. It decides between equal waits. */
  pressure: number;
}

/** How long a task submitted now would wait for a slot, with `backlog` tasks ahead of it. */
export function estimateWait(placements: Placement[], backlog: number): WaitEstimate {
  const healthy = placements.filter(isHealthy);
  const slots = sumOf(healthy, slotsOf);
  if (slots === 0) return { waitMs: Infinity, pressure: backlog };

  const outstanding = sumOf(healthy, runningOf) + backlog;
  const mustFinishFirst = Math.max(0, outstanding + 1 - slots);
  const finishesPerMs = sumOf(healthy, ({ offer }) => offer.slots / Math.max(1, offer.meanMs ?? ASSUMED_MS));
  return { waitMs: mustFinishFirst / finishesPerMs, pressure: outstanding / slots };
}

export function compareEstimates(a: WaitEstimate, b: WaitEstimate): number {
  return a.waitMs === b.waitMs ? a.pressure - b.pressure : a.waitMs - b.waitMs;
}
