import type { FromChild } from '#protocol';

// Taken now, so that agent code which replaces `process.send` cannot cut the line.
const send = process.send?.bind(process);
const GATHERED_CHARS = 1024;

const gathered: FromChild[] = [];

function flush(): void {
  // With a callback, a closed channel is not an error. The process is about to end in that case anyway.
  if (gathered.length > 0) send?.(gathered.splice(0), undefined, undefined, () => undefined);
}

/** A step that took no time costs less to run again than to send alone. */
function canWait(told: FromChild): boolean {
  const step = told.type === 'message' && told.message.type === 'step' ? told.message : undefined;
  return step !== undefined && step.ms < 1 && step.result.length < GATHERED_CHARS;
}

/** Sends nearly everything at once: the next thing that this process does may be to block or to die. */
export function tell(message: FromChild): void {
  gathered.push(message);
  if (!canWait(message)) flush();
  else if (gathered.length === 1) setImmediate(flush);
}
