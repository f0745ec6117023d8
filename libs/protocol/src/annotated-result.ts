// A step's result is JSON text, or empty for undefined. Up to two lines may come before that plain view, each starting with
// a character that no JSON text starts with, and only the SDK reads them: the steps that ran inside this one, and then the
// annotations of a value that is more than JSON, such as a Date.
const INNER_MARK = '@';
const ANNOTATIONS_MARK = '#';

function splitLine(mark: string, text: string): [line: string | undefined, rest: string] {
  if (!text.startsWith(mark)) return [undefined, text];
  const end = text.indexOf('\n');
  return [text.slice(mark.length, end), text.slice(end + 1)];
}

export const withInnerSteps = (hashes: string[], result: string) =>
  `${INNER_MARK}${hashes.join(' ')}\n${result}`;

export const innerStepsOf = (result: string): string[] => splitLine(INNER_MARK, result)[0]?.split(' ') ?? [];

export const joinAnnotated = (annotations: string, view: string) =>
  `${ANNOTATIONS_MARK}${annotations}\n${view}`;

/** Both parts are JSON text. */
export function splitAnnotated(result: string): { annotations?: string; view: string } {
  const [annotations, view] = splitLine(ANNOTATIONS_MARK, splitLine(INNER_MARK, result)[1]);
  return { annotations, view };
}

/** The value as the API shows it. */
export const plainViewOf = (result: string): unknown => JSON.parse(splitAnnotated(result).view || 'null');
