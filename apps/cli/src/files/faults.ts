import { describeIssues, type Issue, SetupError } from '#protocol';
import { shorten } from '#util/text';
import { printable } from '../terminal.js';

export interface Fault {
  line: number;
  message: string;
}

/** A value from a file. `lineOf` finds a part of it by a path such as `input.rows[2]`, or else the whole. */
export interface Entry<Value = unknown> {
  value: Value;
  lineOf: (path?: string) => number;
}

const FAULTS_SHOWN = 50;

export const quote = (text: string): string => JSON.stringify(shorten(text, 60));

export function faultsAt(entry: Entry, issues: Issue[]): Fault[] {
  return issues.map((issue) => ({ line: entry.lineOf(issue.path), message: describeIssues([issue]) }));
}

export function faultError(file: string, faults: Fault[]): SetupError {
  const lines = faults
    .toSorted((one, other) => one.line - other.line)
    .slice(0, FAULTS_SHOWN)
    .map(({ line, message }) => `${file}:${line}: ${message}`);
  if (faults.length > FAULTS_SHOWN) lines.push(`and ${faults.length - FAULTS_SHOWN} more`);
  if (faults.length > 1) lines.unshift(`${file} has ${faults.length} faults.`);
  return new SetupError(printable(lines.join('\n')));
}

export function assertNoFaults(file: string, faults: Fault[]): void {
  if (faults.length > 0) throw faultError(file, faults);
}
