import type { FromChild } from '#protocol';

// Taken now, so that agent code which replaces `process.send` cannot cut the line.
const send = process.send?.bind(process);

/** Sends at once and not in batches: the next thing that this process does may be to block or to die. */
export function tell(message: FromChild): void {
  // With a callback, a closed channel is not an error. The process is about to end in that case anyway.
  send?.(message, undefined, undefined, () => undefined);
}
