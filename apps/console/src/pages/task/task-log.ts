import type { EventData, LogEvent, Logs } from '#protocol';

/** Older lines are let go, so that a tab's memory has a bound. */
export const MAX_LINES = 200_000;

export type LogLine = Extract<LogEvent, { type: 'log' }>;

/** A task's logs, streamed text and progress so far. */
export interface TaskLog {
  /** Its own and its descendants'. */
  lines: LogLine[];
  pieces: { id: number; text: string }[];
  progress?: EventData['progress'];
  cursor: string;
  isComplete: boolean;
}

export function appendLogs(before: TaskLog | undefined, { items, cursor, more }: Logs): TaskLog {
  let { lines, pieces, progress }: Omit<TaskLog, 'cursor' | 'isComplete'> = before ?? {
    lines: [],
    pieces: [],
  };
  const logged = items.filter((event) => event.type === 'log');
  if (logged.length > 0) lines = lines.concat(logged).slice(-MAX_LINES);
  if (logged.length < items.length) pieces = [...pieces];

  for (const event of items) {
    if (event.type === 'progress') progress = event.data;
    if (event.type === 'text') pieces.push({ id: Number(event.id), text: event.data.text });
    if (event.type === 'reset') pieces = pieces.filter(({ id }) => id <= Number(event.data.after));
  }
  return { lines, pieces, progress, cursor, isComplete: !more };
}
