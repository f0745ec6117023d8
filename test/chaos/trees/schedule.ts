import { Dice } from './dice.js';

export const LEASE_MS = 3000;

const BRIEF = [200, LEASE_MS / 2];
const PAST_THE_LEASE = [LEASE_MS + 1500, LEASE_MS + 2500];

// The lanes run side by side, so a worker's fault may fall within a supervisor's or a server's.
const LANES = {
  servers: [
    { kind: 'kill supervisor', lasts: BRIEF },
    { kind: 'freeze supervisor', lasts: BRIEF },
    { kind: 'freeze supervisor', lasts: PAST_THE_LEASE },
    { kind: 'restart Postgres', lasts: BRIEF },
    { kind: 'restart Redis', lasts: BRIEF },
    { kind: 'flush Redis', lasts: [0, 0] },
  ],
  workers: [
    { kind: 'kill worker', lasts: BRIEF },
    { kind: 'freeze worker', lasts: BRIEF },
    { kind: 'freeze worker', lasts: PAST_THE_LEASE },
    { kind: 'freeze worker', lasts: PAST_THE_LEASE },
  ],
};

/** Whole rounds, so that even the shortest run has every kind of fault. */
function planLane(dice, kinds, durationMs) {
  const faults = [];
  let plannedMs = 0;
  do {
    for (const { kind, lasts } of dice.shuffled(kinds)) {
      const afterMs = dice.between(500, 2000);
      const lastsMs = dice.between(...lasts);
      faults.push({ kind, target: dice.between(0, 1), afterMs, lastsMs });
      plannedMs += afterMs + lastsMs;
    }
  } while (plannedMs < durationMs);
  return faults;
}

/** The faults of each lane, in order. */
export function planFaults(seed, durationMs) {
  return Object.entries(LANES).map(([name, kinds]) => planLane(new Dice(seed, name), kinds, durationMs));
}
