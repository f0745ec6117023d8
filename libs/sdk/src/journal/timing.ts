import { setTimeout as sleep } from 'node:timers/promises';

/** How an attempt spends time. The test kit has its own. */
export interface Timing {
  /** Waits between two tries of a step. */
  backOff(ms: number, signal?: AbortSignal): Promise<void>;
  /** Whether a replay of unchanged code gets longer to reach a recorded step than one of changed code. */
  isPatient: boolean;
}

export const REAL_TIME: Timing = {
  backOff: (ms, signal) => sleep(ms, undefined, { signal }),
  isPatient: true,
};
