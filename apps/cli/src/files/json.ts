import { findInexactNumber } from '#util/json-numbers';
import { isMapping } from './entries.js';
import { assertNoFaults, type Entry, type Fault, faultError, faultsAt } from './faults.js';
import { lineFinder, linesOfRepeatedNames } from './json-positions.js';
import { findSyntaxError } from './json-syntax.js';
import type { Source } from './source.js';

/** Gives undefined, which is no JSON value, for a text that is not JSON. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** JSON.parse keeps the last of two equal names, which would drop a graph's task without a word. */
function repeatedNames(text: string): Fault[] {
  return linesOfRepeatedNames(text).map((line) => ({
    line,
    message: 'This name is used twice in one object.',
  }));
}

function inexactNumbers(entry: Entry, text: string): Fault[] {
  const issue = findInexactNumber(text);
  return issue ? faultsAt(entry, [issue]) : [];
}

/** `linesAdvice` is what to do with a file that has several values. */
export function readJson({ name, text }: Source, linesAdvice: string): Entry {
  const value = parse(text);
  if (value === undefined) {
    const { line, message, isAfterValue } = findSyntaxError(text);
    throw faultError(name, [{ line, message: isAfterValue ? `${message}. ${linesAdvice}` : message }]);
  }
  if (isMapping(value)) assertNoFaults(name, repeatedNames(text));
  const entry = { value, lineOf: lineFinder(text) };
  assertNoFaults(name, inexactNumbers(entry, text));
  return entry;
}

export function readJsonLines({ name, text }: Source): Entry[] {
  const entries: Entry[] = [];
  const faults: Fault[] = [];
  const inexact: Fault[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    const json = line.trim();
    if (json === '') continue;
    const value = parse(json);
    if (value === undefined) {
      faults.push({ line: index + 1, message: findSyntaxError(json).message });
      continue;
    }
    const entry = { value, lineOf: () => index + 1 };
    entries.push(entry);
    inexact.push(...inexactNumbers(entry, json));
  }
  const [first] = faults;
  if (first && parse(text) !== undefined) {
    const message = 'The file is one JSON value, and not one on each line. Give --format json.';
    throw faultError(name, [{ line: first.line, message }]);
  }
  assertNoFaults(name, [...faults, ...inexact]);
  return entries;
}
