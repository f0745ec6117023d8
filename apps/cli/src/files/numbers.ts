import { numberProblem } from '#util/json-numbers';

const MARKS = ['point', 'comma'] as const;
export type DecimalMark = (typeof MARKS)[number];

// Thousands are set apart by the other mark, a space or an apostrophe. Indian lakhs come in twos.
const SPELLINGS: Record<DecimalMark, RegExp> = {
  point: /^([+-]?)(\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?(e[+-]?\d+)?$/i,
  comma: /^([+-]?)(\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,(\d+))?(e[+-]?\d+)?$/i,
};

/** As JavaScript spells it. */
function respell(mark: DecimalMark, cell: string): string | undefined {
  // Only digits and spaces are made plain: NFKC for the whole would turn 10² into 102.
  const text = cell.replace(/[\uff0b-\uff19\s]/g, (sign) => sign.normalize('NFKC')).replace('−', '-');
  const [, sign = '', whole = '', fraction = '', exponent = ''] = SPELLINGS[mark].exec(text) ?? [];
  if (whole === '' && fraction === '') return undefined;
  return `${sign}${whole.replace(/\D/g, '')}${fraction && '.'}${fraction}${exponent}`;
}

function readWith(mark: DecimalMark, cell: string): number | undefined {
  const spelling = respell(mark, cell);
  return spelling === undefined ? undefined : Number(spelling);
}

/** The number that a text spells under each decimal mark that fits it. */
export function parseNumber(cell: string): Partial<Record<DecimalMark, number>> {
  return { point: readWith('point', cell), comma: readWith('comma', cell) };
}

/** What is wrong, if the number that was read from a cell is not quite the one that it spells. */
export function roundingIn(cell: string, number: unknown): string | undefined {
  const spelling = MARKS.map((mark) => respell(mark, cell)).find((each) => Number(each) === number);
  return spelling && numberProblem(spelling);
}
