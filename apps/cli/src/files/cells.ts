// Turns a column's text into the values that its field asks for.
import { describeIssues } from '#protocol';
import { findInexactNumber } from '#util/json-numbers';
import { type DateOrder, parseDate } from './dates.js';
import type { Field } from './fields.js';
import { type DecimalMark, parseNumber, roundingIn } from './numbers.js';

export interface Conventions {
  decimal?: DecimalMark;
  dates?: DateOrder;
}

/** A value of `undefined` is left out of the input. */
export type CellResult = { value: unknown } | { problem: string };

type Interpretations = Partial<Record<string, string | number>>;

const BOOLEANS = new Map([
  ...['true', 'yes', 'y', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'n', '0'].map((word) => [word, false] as const),
]);

const fitting = (interpretations: Interpretations) =>
  Object.entries(interpretations).filter(([, value]) => value !== undefined);

/** The convention that a column shows by itself: 19.99 says how to read the 1.234 below it. */
function conventionOf(texts: string[], read: (text: string) => Interpretations): string | undefined {
  const shown = new Set<string>();
  for (const text of texts) {
    const [only, other] = fitting(read(text));
    if (only && !other) shown.add(only[0]);
  }
  return shown.size === 1 ? [...shown][0] : undefined;
}

/** Gives nothing for a text that no convention fits. */
function choose(
  interpretations: Interpretations,
  convention: string | undefined,
  option: string,
): CellResult | undefined {
  const fits = fitting(interpretations);
  const [first] = fits;
  if (!first) return undefined;
  if (convention) {
    const value = interpretations[convention];
    return value === undefined ? { problem: `does not fit ${option} ${convention}.` } : { value };
  }
  if (fits.every(([, value]) => value === first[1])) return { value: first[1] };
  const choices = fits.map(([name, value]) => `${option} ${name} for ${String(value)}`);
  return { problem: `is ambiguous. Give ${choices.join(', or ')}.` };
}

const inexact = (why: string): CellResult => ({ problem: `is refused: ${why}.` });

function readJsonCell(text: string): CellResult | undefined {
  try {
    const value: unknown = JSON.parse(text);
    const issue = findInexactNumber(text);
    return issue ? inexact(describeIssues([issue])) : { value };
  } catch {
    return undefined;
  }
}

export class ColumnReader {
  private readonly isText: boolean;
  private readonly isNumber: boolean;
  private readonly decimal: string | undefined;
  private readonly dates: string | undefined;

  constructor(
    private readonly field: Field,
    texts: string[],
    { decimal, dates }: Conventions,
  ) {
    const { types, isDate } = field;
    this.isText = types.size === 0 || types.has('string');
    this.isNumber = !this.isText && (types.has('number') || types.has('integer'));
    this.decimal = decimal ?? (this.isNumber ? conventionOf(texts, parseNumber) : undefined);
    this.dates = dates ?? (isDate ? conventionOf(texts, parseDate) : undefined);
  }

  read(text: string): CellResult {
    const { types, isDate } = this.field;
    if (text === '') return { value: this.valueOfEmpty() };
    if (this.isText && !isDate) return { value: text };
    if (types.has('null') && text.toLowerCase() === 'null') return { value: null };
    if (isDate) {
      const problem = 'is not a date. Write it as 2024-01-31.';
      return choose(parseDate(text), this.dates, '--dates') ?? { problem };
    }
    return this.readTyped(text) ?? { problem: `is not ${this.expected()}.` };
  }

  private valueOfEmpty(): string | null | undefined {
    const { types, isRequired, hasForm } = this.field;
    if (types.has('null')) return isRequired ? null : undefined;
    return this.isText && !hasForm ? '' : undefined;
  }

  private readTyped(text: string): CellResult | undefined {
    const { types } = this.field;
    const number = this.isNumber ? choose(parseNumber(text), this.decimal, '--decimal') : undefined;
    const rounding = number && 'value' in number && roundingIn(text, number.value);
    if (number) return rounding ? inexact(rounding) : number;
    const truth = BOOLEANS.get(text.toLowerCase());
    if (types.has('boolean') && truth !== undefined) return { value: truth };
    return types.has('array') || types.has('object') ? readJsonCell(text) : undefined;
  }

  private expected(): string {
    const { types } = this.field;
    if (this.isNumber) return 'a number. Write it without a unit or a word, or empty the cell';
    if (types.has('boolean')) return 'true, false, yes, no, 1 or 0';
    return types.has('array') ? 'a JSON list, such as ["a", "b"]' : 'a JSON object, such as {"a": 1}';
  }
}
