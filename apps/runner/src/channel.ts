import { Socket } from 'node:net';
import type { FromChild, ToChild } from '#protocol';
import { FROM_CHILD_FD, readMessages, TO_CHILD_FD, writeMessages } from '#util/child-pipes';

// A pipe that breaks is not an error. The process is about to end in that case anyway.
const toWorker = new Socket({ fd: FROM_CHILD_FD, readable: false }).on('error', () => undefined);
const MAX_BUFFERED_RESULT_CHARS = 1024;

const buffered: FromChild[] = [];

function flush(): void {
  if (buffered.length > 0) writeMessages(toWorker, buffered.splice(0));
}

/** A small step that took under 1 ms is batched: running it again costs less than sending it alone. */
function canWait(message: FromChild): boolean {
  const step = message.type === 'message' && message.message.type === 'step' ? message.message : undefined;
  return step !== undefined && step.ms < 1 && step.result.length < MAX_BUFFERED_RESULT_CHARS;
}

/** Sends nearly everything at once: the next thing that this process does may be to block or to die. */
export function send(message: FromChild): void {
  buffered.push(message);
  if (!canWait(message)) flush();
  else if (buffered.length === 1) setImmediate(flush);
}

export function listen(onMessage: (message: ToChild) => void, onClose: () => void): void {
  const fromWorker = new Socket({ fd: TO_CHILD_FD, writable: false });
  fromWorker.on('error', () => undefined).on('close', onClose);
  readMessages(fromWorker, (message) => onMessage(message as ToChild));
}
