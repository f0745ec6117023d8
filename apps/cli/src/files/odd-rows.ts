// Finds rows that may not be data, such as totals or units. Each would become a task, so the user decides.
import { parseNumber } from './numbers.js';
import { filled, type Row } from './table.js';

const TOTAL = /^((grand|sub)[ -]?)?(totals?|totale|sum|summe|gesamt|average|итого|合计|合計):?$/i;
const LAST_ROWS = 3;
const BRACKETED = /^[([].*[)\]]$/;
const MISSING = /^(n\/?a|nan|null|none|-+|#.*)$/i;

const isNumber = (cell: string) => Object.values<unknown>(parseNumber(cell)).some(Number.isFinite);

function isTotals(row: Row, rows: Row[]): boolean {
  // In a full row amid the others, "sum" is more likely a value.
  if (!row.cells.includes('') && !rows.slice(-LAST_ROWS).includes(row)) return false;
  const cells = filled(row);
  const others = cells.filter((cell) => !TOTAL.test(cell));
  return others.length < cells.length && others.length > 0 && others.every((cell) => !/\p{L}{4}/u.test(cell));
}

/** Words above every column of numbers, or nothing but brackets. */
function isUnits(first: Row, rows: Row[]): boolean {
  if (rows.length < 2) return false;
  const below = rows.slice(1);
  const aboveNumbers = first.cells.filter(
    (cell, column) =>
      cell !== '' && !MISSING.test(cell) && below.every(({ cells }) => isNumber(cells[column] ?? '')),
  );
  const isUnit = (cell: string) => !/^\W?\d/.test(cell) && !isNumber(cell);
  if (aboveNumbers.length > 0) return aboveNumbers.every(isUnit);
  const bracketed = (row: Row) => filled(row).every((cell) => BRACKETED.test(cell));
  return bracketed(first) && !below.some(bracketed);
}

/** Says what is odd about a row, if anything is. */
export function oddityOf(row: Row, header: Row, rows: Row[]): string | undefined {
  const width = header.cells.findLastIndex((cell) => cell !== '') + 1;
  if (header.cells.every((name, column) => name === (row.cells[column] ?? ''))) return 'repeats the header';
  if (isTotals(row, rows)) return 'looks like a row of totals';
  if (row === rows[0] && isUnits(row, rows)) return 'looks like a row of units';
  if (row.cells.length < width) return `has ${row.cells.length} of the header's ${width} cells`;
  return undefined;
}
