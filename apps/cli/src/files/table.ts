// Finds a CSV file's separator, header and rows.
import Papa from 'papaparse';
import { faultError } from './faults.js';
import type { Fields } from './fields.js';
import { countLineEnds, type Source } from './source.js';

export interface Row {
  line: number;
  cells: string[];
  hasBadQuotes: boolean;
}

export interface Table {
  /** A title, or the details of an export. */
  above: Row[];
  header: Row;
  rows: Row[];
}

export interface Layout {
  separator?: string;
  headerLine?: number;
}

const SEPARATORS = [',', ';', '\t', '|'];
const SAMPLE_ROWS = 50;
/** Excel's way to name the separator. */
const SEPARATOR_LINE = /^"?sep=(.)"?(?=\n)/i;

export const filled = ({ cells }: Row): string[] => cells.filter((cell) => cell !== '');

/** The rows that hold something. */
function split(text: string, delimiter: string, preview = 0): Row[] {
  const rows: Row[] = [];
  let [line, offset] = [1, 0];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    preview,
    // The fast mode reports no positions that can be relied on.
    fastMode: false,
    step({ data, errors, meta }) {
      rows.push({ line, cells: data.map((cell) => cell.trim()), hasBadQuotes: errors.length > 0 });
      line += countLineEnds(text.slice(offset, meta.cursor));
      offset = meta.cursor;
    },
  });
  return rows.filter((row) => filled(row).length > 0);
}

/** The first of those with the highest score. */
function best<Item>(items: Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}

const knownNames = (row: Row, fields: Fields) => filled(row).filter((cell) => fields.find(cell)).length;

/** The row that names the most of the schema's properties. */
function namedHeader(rows: Row[], fields: Fields): Row | undefined {
  const naming = rows.slice(0, SAMPLE_ROWS).filter((row) => knownNames(row, fields) > 0);
  return best(naming, (row) => knownNames(row, fields));
}

/** With no names to go by, only lone cells that are padded or set apart by an empty line count as a title. */
function unnamedHeader(rows: Row[]): Row | undefined {
  const index = rows.findIndex((row) => filled(row).length > 1);
  const [title, wide] = [rows[index - 1], rows[index]];
  const isTitled = title && wide && (title.cells.length > 1 || wide.line > title.line + 1);
  return isTitled && index < SAMPLE_ROWS ? wide : rows[0];
}

/** Names that the schema knows count most, and then rows of one width. */
function scoreOf(rows: Row[], fields: Fields): number {
  const countOf = (width: number) => rows.filter(({ cells }) => cells.length === width).length;
  const header = namedHeader(rows, fields);
  if (header) return knownNames(header, fields) * SAMPLE_ROWS + countOf(header.cells.length);
  const widths = rows.map(({ cells }) => cells.length);
  const usual = best(widths, countOf) ?? 1;
  return usual > 1 ? countOf(usual) : 0;
}

/** The parser's own guess is misled by a title, and by decimal commas. */
function findSeparator(text: string, fields: Fields): string {
  // A quote opens a cell only right after the separator, so a space before it has to be part of that.
  const candidates = SEPARATORS.flatMap((mark) => (text.includes(`${mark} "`) ? [`${mark} `, mark] : [mark]));
  return best(candidates, (mark) => scoreOf(split(text, mark, SAMPLE_ROWS), fields)) ?? ',';
}

export function readTable(source: Source, fields: Fields, { separator, headerLine }: Layout): Table {
  const declared = SEPARATOR_LINE.exec(source.text)?.[1];
  const text = source.text.replace(SEPARATOR_LINE, '');
  const rows = split(text, separator ?? declared ?? findSeparator(text, fields));
  const header =
    headerLine === undefined
      ? (namedHeader(rows, fields) ?? unnamedHeader(rows))
      : rows.find(({ line }) => line === headerLine);
  if (!header)
    throw faultError(source.name, [{ line: headerLine ?? 1, message: 'There is no header here.' }]);
  const index = rows.indexOf(header);
  return { above: rows.slice(0, index), header, rows: rows.slice(index + 1) };
}
