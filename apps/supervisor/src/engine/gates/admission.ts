export interface Candidate {
  /** Tasks that share a key may disagree on it. Each is held to its own. */
  max: number;
}

/** The first in line that fit beside the `held` places. Nobody passes one who does not. */
export function admit<Each extends Candidate>(line: Each[], held: number): Each[] {
  const blocked = line.findIndex(({ max }, ahead) => held + ahead >= max);
  return blocked === -1 ? line : line.slice(0, blocked);
}
