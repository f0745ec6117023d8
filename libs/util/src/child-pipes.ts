// A worker and its children talk in lines of JSON, on a pipe for each direction. Node's own IPC channel will not do,
// since one malformed line from agent code would throw in the worker, where nothing can catch it.
import type { Readable, Writable } from 'node:stream';

/** The child's file descriptors. */
export const TO_CHILD_FD = 3;
export const FROM_CHILD_FD = 4;

export function writeMessages(pipe: Writable, messages: object[]): void {
  if (pipe.writable) pipe.write(`${JSON.stringify(messages)}\n`);
}

function parse(line: string): unknown[] | undefined {
  try {
    const parsed: unknown = JSON.parse(line);
    return Array.isArray(parsed) ? (parsed as unknown[]) : [parsed];
  } catch {
    return undefined;
  }
}

/** At a line that is not JSON or is too long, it destroys the pipe with an error. */
export function readMessages(
  pipe: Readable,
  onMessage: (message: unknown) => void,
  maxChars = Infinity,
): void {
  let unfinished = '';
  pipe.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = unfinished + (lines[0] ?? '');
    unfinished = lines.pop() ?? '';
    for (const line of lines) {
      const messages = parse(line);
      if (!messages) return void pipe.destroy(new Error('a line that is not JSON'));
      for (const message of messages) onMessage(message);
    }
    if (unfinished.length > maxChars) pipe.destroy(new Error('a line that is too long'));
  });
}
