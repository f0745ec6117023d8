// A step's result is JSON text. If the value is more than JSON, such as a Date, a line of annotations comes before its
// plain JSON view. That line starts with a character that no JSON text starts with, and only the SDK reads it.
const MARK = '#';

export const joinAnnotated = (annotations: string, view: string) => `${MARK}${annotations}\n${view}`;

/** Both parts are JSON text. */
export function splitAnnotated(result: string): { annotations?: string; view: string } {
  if (!result.startsWith(MARK)) return { view: result };
  const end = result.indexOf('\n');
  return { annotations: result.slice(MARK.length, end), view: result.slice(end + 1) };
}

/** The value as the API shows it. */
export const plainViewOf = (result: string): unknown => JSON.parse(splitAnnotated(result).view);
