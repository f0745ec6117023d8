// A user's own patterns run on RE2, which never backtracks.
import { RE2JS } from 're2js';
import { LIMITS } from '#protocol/limits';
import { messageOf } from '#util/text';
import type { Detector } from './detector.js';

/** A search still costs the pattern's size times the text's, so the text is searched in chunks. */
const CHUNK_CHARS = 2048;

/** Says what is wrong with a pattern, if anything is. */
export function patternProblem(pattern: string): string | undefined {
  try {
    const compiled = RE2JS.compile(pattern);
    if (compiled.programSize() > LIMITS.patternSize) return 'is too large. Split it, or repeat less';
    return compiled.matches('') ? 'must not match empty text' : undefined;
  } catch (error) {
    return `must be in RE2's syntax, which has no lookaround or backreference (${messageOf(error)})`;
  }
}

export function customPattern(pattern: string): Detector {
  const compiled = RE2JS.compile(pattern);

  return function* (text) {
    for (let from = 0; from < text.length; from += CHUNK_CHARS) {
      // With one character before it for \b and ^ to see, and room for a match that begins at its very end.
      const offset = Math.max(0, from - 1);
      const matcher = compiled.matcher(text.slice(offset, from + CHUNK_CHARS + LIMITS.patternMatchChars));
      for (let isFound = matcher.find(from - offset); isFound; isFound = matcher.find()) {
        const range = { start: offset + matcher.start(), end: offset + matcher.end() };
        if (range.start >= from + CHUNK_CHARS) break;
        yield range.end > range.start ? range : undefined;
      }
      yield;
    }
  };
}
