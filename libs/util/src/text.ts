export const MAX_MESSAGE_CHARS = 16 * 1024;

export function shorten(text: string, maxChars = MAX_MESSAGE_CHARS): string {
  return text.length <= maxChars ? text : `${text.slice(0, maxChars - 1)}…`;
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  // A failed connection to a name with several addresses has an empty message of its own.
  if (error instanceof AggregateError && error.message === '') return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

const TIME_UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
  ['s', 1000],
] as const;

export function formatDuration(ms: number): string {
  const [unit, size] = TIME_UNITS.find(([, size]) => ms >= size) ?? ['ms', 1];
  return `${Number((ms / size).toFixed(unit === 'ms' ? 0 : 1))}${unit}`;
}

export function formatMegabytes(bytes: number): string {
  return `${Math.round(bytes / 1024 / 1024)}MB`;
}
