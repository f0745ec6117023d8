// Finds where the parts of a valid JSON text are. It uses the scanner, since the parser recurses and deep nesting would overflow the stack.
import { createScanner } from 'jsonc-parser';
import { LIMITS } from '#protocol';
import { joinPath, nearestKnown } from './entries.js';
import type { Entry } from './faults.js';

/** Room for the deepest value that is allowed, inside a file's own lists and mappings. Paths past it would take quadratic time. */
const MAX_DEPTH = 2 * LIMITS.jsonDepth;

interface Container {
  path: string;
  /** An array has none. */
  names?: Set<string>;
  items: number;
}

/** Calls `onPart` for the whole value, for each item and for each name. */
function scan(text: string, onPart: (path: string, line: number, isRepeated: boolean) => void): void {
  const scanner = createScanner(text, true);
  const open: Container[] = [];
  let [path, previous] = ['', ''];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const first = text.charAt(scanner.getTokenOffset());
    const parent = open.at(-1);
    const line = scanner.getTokenStartLine() + 1;
    if (first === ']' || first === '}') open.pop();
    else if (!parent) onPart(path, line, false);
    else if ('[{,'.includes(previous) && open.length <= MAX_DEPTH) {
      const step = parent.names ? scanner.getTokenValue() : `[${parent.items++}]`;
      path = joinPath(parent.path, step);
      onPart(path, line, parent.names?.has(step) ?? false);
      parent.names?.add(step);
    }
    if (first === '[' || first === '{')
      open.push({ path, names: first === '{' ? new Set() : undefined, items: 0 });
    previous = first;
  }
}

export function linesOfRepeatedNames(text: string): number[] {
  const lines: number[] = [];
  scan(text, (_path, line, isRepeated) => {
    if (isRepeated) lines.push(line);
  });
  return lines;
}

/** The text is scanned at the first call, which a file with no fault never makes. */
export function lineFinder(text: string): Entry['lineOf'] {
  const lines = new Map<string, number>();
  return (path = '') => {
    if (lines.size === 0) scan(text, (part, line) => lines.set(part, line));
    return nearestKnown(lines, path) ?? 1;
  };
}
