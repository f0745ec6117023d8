import { printParseErrorCode, visit } from 'jsonc-parser';
import { LIMITS } from '#protocol';
import { shorten } from '#util/text';
import { countLineEnds } from './source.js';

type Code = ReturnType<typeof printParseErrorCode>;

const EXCERPT_CHARS = 40;

const CAUSES: Partial<Record<Code, string>> = {
  InvalidNumberFormat: 'Bad number',
  UnexpectedEndOfNumber: 'Unfinished number',
  PropertyNameExpected: 'Expected a name in double quotes',
  ValueExpected: 'Expected a value',
  ColonExpected: "Expected ':'",
  CommaExpected: "Expected ',' or a closing bracket",
  CloseBraceExpected: "Expected '}'",
  CloseBracketExpected: "Expected ']'",
  EndOfFileExpected: 'More text follows the value',
  InvalidCommentToken: 'Comments are not allowed',
  UnexpectedEndOfString: 'The string is not closed on its line',
  InvalidUnicode: 'Bad Unicode escape in the string',
  InvalidEscapeCharacter: 'Bad escape in the string',
  InvalidCharacter: 'Control character in the string',
};

export class JsonSyntaxError extends Error {
  constructor(
    cause: string,
    readonly line: number,
    readonly isAfterValue = false,
  ) {
    super(`This is not valid JSON: ${cause}`);
  }
}

function errorAt(text: string, offset: number, code: Code): JsonSyntaxError {
  const [rest = ''] = text.slice(offset, offset + EXCERPT_CHARS + 1).split('\n');
  const place = rest ? `'${shorten(rest, EXCERPT_CHARS)}'` : 'the end';
  const line = 1 + countLineEnds(rest ? text.slice(0, offset) : text.trimEnd());
  const cause = CAUSES[code] ?? 'Unexpected text';
  return new JsonSyntaxError(`${cause} at ${place}`, line, code === 'EndOfFileExpected');
}

/** The first error in a text that JSON.parse refused. Those after it mostly follow from it. */
export function findSyntaxError(text: string): JsonSyntaxError {
  let lineReached = 1;
  const noteLine = (_offset: number, _length: number, line: number) => void (lineReached = line + 1);
  try {
    visit(
      text,
      {
        onArrayBegin: noteLine,
        onObjectBegin: noteLine,
        onError(code, offset) {
          throw errorAt(text, offset, printParseErrorCode(code));
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (error instanceof JsonSyntaxError) return error;
    if (!(error instanceof RangeError)) throw error;
    // The parser recurses, and has overflowed the stack.
    return new JsonSyntaxError(`It is nested more than ${LIMITS.jsonDepth} levels deep`, lineReached);
  }
  return new JsonSyntaxError('Unexpected text', 1);
}
