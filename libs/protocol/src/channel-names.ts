// It imports no library, since a runner loads it.

/** Where a direct message arrives. It is kept on `direct.AGENT`. */
export const DIRECT = 'direct';
export const AGENT_JOINED = 'agents.joined';
export const AGENT_LEFT = 'agents.left';

export const boardChannel = (key: string) => `board.${key}`;

/** Only the supervisor publishes on these, so that a listener can believe them. */
export function isReserved(channel: string): boolean {
  return [DIRECT, 'direct.>', 'board.>', 'rooms.>', AGENT_JOINED, AGENT_LEFT].some((pattern) =>
    matches(pattern, channel),
  );
}

/** `*` stands for one part, and a last `>` for one or more. */
export function matches(pattern: string, channel: string): boolean {
  const wanted = pattern.split('.');
  const parts = channel.split('.');
  const isLongEnough = wanted.at(-1) === '>' ? parts.length >= wanted.length : parts.length === wanted.length;
  return isLongEnough && wanted.every((part, index) => part === '*' || part === '>' || part === parts[index]);
}
