import { FatalError } from 'godmode/sdk';
import Papa from 'papaparse';

export interface Table {
  header: string[];
  rows: string[][];
  delimiter: string;
}

const DELIMITERS = [';', '\t', '|', ','];
const SAMPLE_ROWS = 50;

const filledIn = (row: string[]) => row.filter((cell) => cell !== '').length;

function parse(csv: string, delimiter: string, preview = 0) {
  const transform = (cell: string) => cell.normalize('NFKC').trim();
  return Papa.parse<string[]>(csv, {
    delimiter,
    preview,
    newline: '\n',
    skipEmptyLines: 'greedy',
    transform,
  });
}

/** The commonest number of cells in a row, and how many rows have it. */
function shapeOf(rows: string[][]): { width: number; count: number } {
  const shapes = rows.map(({ length }) => ({
    width: length,
    count: rows.filter((row) => row.length === length).length,
  }));
  return shapes.sort((a, b) => b.count - a.count || b.width - a.width)[0] ?? { width: 0, count: 0 };
}

/** The one that splits the most rows alike. The parser's own guess is misled by a title and by decimal commas. */
function delimiterOf(csv: string): string {
  const fits = DELIMITERS.map((delimiter) => ({
    delimiter,
    ...shapeOf(parse(csv, delimiter, SAMPLE_ROWS).data),
  }));
  return fits.filter(({ width }) => width > 1).sort((a, b) => b.count - a.count)[0]?.delimiter ?? ',';
}

/** Reads a table as spreadsheets save it: with any separator, empty rows, and a title above the header. */
export function readTable(text: string): Table {
  const csv = text
    .replace(/^\uFEFF?(sep=.\s)?/i, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^```\w*$/gm, '');
  const delimiter = delimiterOf(csv);
  const { data, errors } = parse(csv, delimiter);
  if (errors[0])
    throw new FatalError(`Row ${(errors[0].row ?? 0) + 1} cannot be read: ${errors[0].message}.`);

  // A title fills a cell or two. The header is the first row that is about as full as the table.
  const sample = data.slice(0, SAMPLE_ROWS);
  const fullest = Math.min(shapeOf(sample).width, Math.max(...sample.map(filledIn)));
  const [header, ...rows] = data.slice(data.findIndex((row) => filledIn(row) > fullest / 2));
  if (!header) throw new FatalError('The table is empty.');

  const tooWide = rows.findIndex((row) => filledIn(row.slice(header.length)) > 0);
  if (tooWide !== -1) {
    throw new FatalError(
      `Row ${tooWide + 1} has more cells than the header. Quote any cell that holds "${delimiter}".`,
    );
  }
  if (/^(grand )?(totals?|sum):?$/i.test(rows.at(-1)?.find(Boolean) ?? '')) {
    throw new FatalError('The last row holds totals, which would be counted as data. Remove it.');
  }
  const width = header.findLastIndex((name, index) => name !== '' || rows.some((row) => row[index])) + 1;
  return { header: header.slice(0, width), rows, delimiter };
}
