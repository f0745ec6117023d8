import cronstrue from 'cronstrue';

/** In words, or nothing for a line that has none. */
export function describeCron(line: string): string | undefined {
  try {
    return cronstrue.toString(line, { use24HourTimeFormat: true });
  } catch {
    return undefined;
  }
}
