export type DecimalMark = 'point' | 'comma';

// Thousands are set apart by the other mark, a space or an apostrophe. Indian lakhs come in twos.
const SPELLINGS: Record<DecimalMark, RegExp> = {
  point: /^([+-]?)(\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?(e[+-]?\d+)?$/i,
  comma: /^([+-]?)(\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,(\d+))?(e[+-]?\d+)?$/i,
};

function readWith(mark: DecimalMark, text: string): number | undefined {
  const [, sign = '', whole = '', fraction = '', exponent = ''] = SPELLINGS[mark].exec(text) ?? [];
  if (whole === '' && fraction === '') return undefined;
  return Number(`${sign}${whole.replace(/\D/g, '')}.${fraction}${exponent}`);
}

/** The number that a text spells under each decimal mark that fits it. */
export function parseNumber(cell: string): Partial<Record<DecimalMark, number>> {
  // Only digits and spaces are made plain: NFKC for the whole would turn 10² into 102.
  const text = cell.replace(/[\uff0b-\uff19\s]/g, (sign) => sign.normalize('NFKC')).replace('−', '-');
  return { point: readWith('point', text), comma: readWith('comma', text) };
}
