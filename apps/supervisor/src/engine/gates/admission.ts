export interface Candidate {
  /** Tasks that share a key may disagree on it. Each is held to its own. */
  max: number;
}

/** The first waiters that fit beside the `held` places. None overtakes a waiter that does not fit. */
export function admit<Each extends Candidate>(waiters: Each[], held: number): Each[] {
  const blocked = waiters.findIndex(({ max }, ahead) => held + ahead >= max);
  return blocked === -1 ? waiters : waiters.slice(0, blocked);
}
