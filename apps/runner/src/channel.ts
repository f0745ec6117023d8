import { Socket } from 'node:net';
import type { FromChild, ToChild } from '#protocol';
import { FROM_CHILD_FD, readMessages, TO_CHILD_FD, writeMessages } from '#util/child-pipes';

// A pipe that breaks is not an error. The process is about to end in that case anyway.
const toWorker = new Socket({ fd: FROM_CHILD_FD, readable: false }).on('error', () => undefined);
const GATHERED_CHARS = 1024;

const gathered: FromChild[] = [];

function flush(): void {
  if (gathered.length > 0) writeMessages(toWorker, gathered.splice(0));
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

export function listen(obey: (message: ToChild) => void, onClose: () => void): void {
  const fromWorker = new Socket({ fd: TO_CHILD_FD, writable: false });
  fromWorker.on('error', () => undefined).on('close', onClose);
  readMessages(fromWorker, (message) => obey(message as ToChild));
}
