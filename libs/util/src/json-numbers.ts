// Finds the numbers that would change on their way through a JavaScript number. It also runs in a browser.
import { formatPath } from './json.js';
import { shorten } from './text.js';

/** A number with at most 15 digits, and at most two in its exponent, always survives. */
const LONG_NUMBER = /(?:^|[:,[])\s*-?(?:[\d.]{16}|[\d.]{1,15}[eE][+-]?\d{3})/;
const DECIMAL = /^[+-]?(\d*)\.?(\d*)(?:e([+-]?\d+))?$/i;
/** The most that `toPrecision` takes. */
const MAX_DIGITS = 100;
const MAX_PATH_CHARS = 500;

/** Equal for every spelling of one magnitude. */
function normalise(spelling: string): { digits: string; exponent: number } {
  const [, whole = '', fraction = '', exponent = '0'] = DECIMAL.exec(spelling) ?? [];
  const all = whole + fraction;
  const start = all.search(/[1-9]/);
  if (start < 0) return { digits: '', exponent: 0 };
  let end = all.length;
  while (all[end - 1] === '0') end--;
  return { digits: all.slice(start, end), exponent: Number(exponent) + whole.length - start };
}

function survives(spelling: string, number: number): boolean {
  if (String(number) === spelling) return true;
  if (!Number.isFinite(number)) return false;
  const { digits, exponent } = normalise(spelling);
  const isSpeltBy = (text: string) => {
    const other = normalise(text);
    return other.digits === digits && other.exponent === exponent;
  };
  if (isSpeltBy(String(number))) return true;
  // A float that was printed with more digits than it needs, as C prints 0.1 as 0.10000000000000001.
  return (
    /[.e]/i.test(spelling) && digits.length <= MAX_DIGITS && isSpeltBy(number.toPrecision(digits.length))
  );
}

/** What is wrong with a decimal number such as "-1.5e3", if it would not come back with the same value. */
export function numberProblem(spelling: string): string | undefined {
  const number = Number(spelling);
  if (survives(spelling, number)) return undefined;
  const fate = Number.isFinite(number) ? `would be rounded to ${number}` : 'is too large for a number';
  return `${shorten(spelling, 40)} ${fate}; send it as a string`;
}

/** The offset after the string that opens at `start`. A pattern for this overflows the stack on a long one. */
function endOfString(json: string, start: number): number {
  let at = start + 1;
  while (at < json.length && json[at] !== '"') at += json[at] === '\\' ? 2 : 1;
  return at + 1;
}

/** The first number in a valid JSON text that `JSON.parse` changes. The path starts at `root`. */
export function findInexactNumber(
  json: string,
  root?: string,
): { path: string; message: string } | undefined {
  if (!LONG_NUMBER.test(json)) return undefined;
  const tokens = /["[\]{},]|-?\d[\d.eE+-]*/g;
  // For each open array its index, and for each open object its latest key, still in quotes, or '' before a key.
  const open: (number | string)[] = [];
  for (let match = tokens.exec(json); match; match = tokens.exec(json)) {
    const [token] = match;
    const place = open.at(-1);
    if (token === '[' || token === '{') open.push(token === '[' ? 0 : '');
    else if (token === ']' || token === '}') open.pop();
    else if (token === ',') open[open.length - 1] = typeof place === 'number' ? place + 1 : '';
    else if (token === '"') {
      tokens.lastIndex = endOfString(json, match.index);
      if (place === '') open[open.length - 1] = json.slice(match.index, tokens.lastIndex);
    } else {
      const message = numberProblem(token);
      if (message === undefined) continue;
      const keys = open.map((key) => (typeof key === 'number' ? key : (JSON.parse(key) as string)));
      return { path: shorten(formatPath(root ? [root, ...keys] : keys), MAX_PATH_CHARS), message };
    }
  }
  return undefined;
}
