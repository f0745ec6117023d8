import { messageOf } from '#util/text';
import { isMapping } from './entries.js';
import { assertNoFaults, type Entry, type Fault, faultError } from './faults.js';
import { countLineEnds, type Source } from './source.js';
import { Outline } from './yaml.js';

const BAD_TOKEN = /^Unexpected token/;

function syntaxErrorOf(text: string): string | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

const isJson = (text: string) => syntaxErrorOf(text) === undefined;
const hasBadToken = (text: string) => BAD_TOKEN.test(syntaxErrorOf(text) ?? '');

/** JSON.parse gives no position for a bad token, so that is found as the shortest start which has one. */
function positionOf(message: string, text: string): number {
  if (!BAD_TOKEN.test(message))
    return Number(/at position (\d+)/.exec(message)?.[1] ?? text.trimEnd().length);
  let [good, bad] = [0, text.length];
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    if (hasBadToken(text.slice(0, middle))) bad = middle;
    else good = middle;
  }
  return good;
}

function describe(error: unknown): string {
  const cause = messageOf(error).replace(/( in JSON)? at position.*| is not valid JSON$/, '');
  return `This is not valid JSON: ${cause.replace(/\s+/g, ' ')}`;
}

/** JSON.parse keeps the last of two equal names, which would drop a graph's task without a word. */
function repeatedNames(outline: Outline): Fault[] {
  return (outline.documents[0]?.errors ?? [])
    .filter(({ code }) => code === 'DUPLICATE_KEY')
    .map(({ pos }) => ({ line: outline.lineAt(pos[0]), message: 'This name is used twice in one object.' }));
}

/** `linesAdvice` is what to do with a file that has several values. */
export function readJson({ name, text }: Source, linesAdvice: string): Entry {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const line = 1 + countLineEnds(text.slice(0, positionOf(messageOf(error), text)));
    const hasMore = messageOf(error).includes('after JSON');
    const advice = hasMore ? `. ${linesAdvice}` : '';
    throw faultError(name, [{ line, message: describe(error) + advice }]);
  }
  // An outline is slow to make, so a long list gets one only when it has a fault.
  let outline = isMapping(value) ? new Outline(text) : undefined;
  if (outline) assertNoFaults(name, repeatedNames(outline));
  return { value, lineOf: (path) => (outline ??= new Outline(text)).lineOf(path) };
}

export function readJsonLines({ name, text }: Source): Entry[] {
  const entries: Entry[] = [];
  const faults: Fault[] = [];
  for (const [index, json] of text.split('\n').entries()) {
    if (json.trim() === '') continue;
    try {
      entries.push({ value: JSON.parse(json.trim()) as unknown, lineOf: () => index + 1 });
    } catch (error) {
      faults.push({ line: index + 1, message: describe(error) });
    }
  }
  const [first] = faults;
  if (first && isJson(text)) {
    const message = 'The file is one JSON value, and not one on each line. Give --format json.';
    throw faultError(name, [{ line: first.line, message }]);
  }
  assertNoFaults(name, faults);
  return entries;
}
