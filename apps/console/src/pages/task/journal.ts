import type { EventData, LogEvent, Logs } from '#protocol';

/** Older lines are let go, so that a tab's memory has a bound. */
export const MOST_LINES = 200_000;

export type LogLine = Extract<LogEvent, { type: 'log' }>;

/** What a task has said so far. */
export interface Journal {
  /** Its own and its descendants'. */
  lines: LogLine[];
  pieces: { id: number; text: string }[];
  progress?: EventData['progress'];
  cursor: string;
  isWhole: boolean;
}

export function write(before: Journal | undefined, { items, cursor, more }: Logs): Journal {
  let { lines, pieces, progress }: Omit<Journal, 'cursor' | 'isWhole'> = before ?? { lines: [], pieces: [] };
  const logged = items.filter((event) => event.type === 'log');
  if (logged.length > 0) lines = lines.concat(logged).slice(-MOST_LINES);
  if (logged.length < items.length) pieces = [...pieces];

  for (const event of items) {
    if (event.type === 'progress') progress = event.data;
    if (event.type === 'text') pieces.push({ id: Number(event.id), text: event.data.text });
    if (event.type === 'reset') pieces = pieces.filter(({ id }) => id <= Number(event.data.after));
  }
  return { lines, pieces, progress, cursor, isWhole: !more };
}
