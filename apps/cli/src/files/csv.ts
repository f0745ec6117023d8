import { ColumnReader, type Conventions } from './cells.js';
import { assertNoFaults, type Entry, type Fault, quote } from './faults.js';
import { type Field, Fields, type Schema } from './fields.js';
import { oddityOf } from './odd-rows.js';
import type { Source } from './source.js';
import { filled, type Layout, readTable, type Row } from './table.js';

export interface CsvOptions extends Layout, Conventions {
  skipLine?: number[];
  keepLine?: number[];
  /** Names, or numbers from 1. */
  skipColumn?: string[];
}

export interface Contents {
  entries: Entry[];
  /** Lines that were skipped automatically. */
  notes: Fault[];
  /** The errors of the rows that are not among the entries. */
  faults: Fault[];
}

interface Column {
  index: number;
  field: Field;
}

const BAD_QUOTES = 'A quote is not closed, or text follows it. Inside quotes, write a quote as "".';

const shown = (row: Row) => quote(filled(row).join(', '));

function headerProblems(columns: Column[], fields: Fields): string[] {
  const given = columns.map(({ field }) => field);
  return columns.flatMap(({ index, field: { name } }) => {
    const skip = `give --skip-column ${index + 1}`;
    const earlier = columns.find(({ field }) => field.name === name)?.index ?? index;
    if (earlier < index)
      return [`Columns ${earlier + 1} and ${index + 1} are both ${quote(name)}. Rename one, or ${skip}.`];
    if (fields.find(name)) return [];
    if (fields.refusesOthers)
      return [`The agent takes no ${quote(name)}, only ${fields.names.join(', ')}. Rename it, or ${skip}.`];
    const missed = fields.missedBy(name, given).join(', ');
    if (!missed) return [];
    const outcome = `${quote(name)} matches no property, and every row would get the default for ${missed}.`;
    return [`${outcome} Rename it, add a column for each of those, or ${skip}.`];
  });
}

function shapeProblem(row: Row, header: Row, rows: Row[], options: CsvOptions): string | undefined {
  if (row.hasBadQuotes) return BAD_QUOTES;
  const stray = row.cells.findIndex(
    (cell, index) => cell !== '' && !header.cells[index] && !options.skipColumn?.includes(String(index + 1)),
  );
  if (stray >= 0) {
    return (
      `${quote(row.cells[stray] ?? '')} is in column ${stray + 1}, which has no name on line ${header.line}. ` +
      `Quote a cell that holds the separator, or give --skip-column ${stray + 1}, --header-line or --separator.`
    );
  }
  const oddity = options.keepLine?.includes(row.line) ? undefined : oddityOf(row, header, rows);
  return oddity && `${shown(row)} ${oddity}. Give --skip-line ${row.line}, or --keep-line ${row.line}.`;
}

function readInputs(rows: Row[], columns: Column[], conventions: Conventions): Omit<Contents, 'notes'> {
  const readers = columns.map(({ index, field }) => {
    const texts = rows.map(({ cells }) => cells[index] ?? '');
    return { index, name: field.name, reader: new ColumnReader(field, texts, conventions) };
  });
  const entries: Entry[] = [];
  const faults: Fault[] = [];
  for (const { line, cells } of rows) {
    const faultsBefore = faults.length;
    const values: [string, unknown][] = [];
    for (const { index, name, reader } of readers) {
      const text = cells[index] ?? '';
      const reading = reader.read(text);
      if ('problem' in reading) faults.push({ line, message: `${name}: ${quote(text)} ${reading.problem}` });
      else if (reading.value !== undefined) values.push([name, reading.value]);
    }
    if (faults.length === faultsBefore)
      entries.push({ value: Object.fromEntries(values), lineOf: () => line });
  }
  return { entries, faults };
}

/** One input for each row, typed as the schema says. */
export function readCsv(source: Source, schema: Schema | undefined, options: CsvOptions = {}): Contents {
  const { skipLine = [], skipColumn = [] } = options;
  const fields = new Fields(schema);
  const { above, header, rows: allRows } = readTable(source, fields, options);
  const columns = header.cells.flatMap((name, index) => {
    const isSkipped = name === '' || skipColumn.includes(name) || skipColumn.includes(String(index + 1));
    return isSkipped ? [] : [{ index, field: fields.forHeader(name) }];
  });
  const problems = header.hasBadQuotes ? [BAD_QUOTES] : headerProblems(columns, fields);
  assertNoFaults(
    source.name,
    problems.map((message) => ({ line: header.line, message })),
  );

  const rows = allRows.filter(({ line }) => !skipLine.includes(line));
  const wellFormed: Row[] = [];
  const malformed: Fault[] = [];
  for (const row of rows) {
    const message = shapeProblem(row, header, rows, options);
    if (message) malformed.push({ line: row.line, message });
    else wellFormed.push(row);
  }

  const { entries, faults } = readInputs(wellFormed, columns, options);
  const skipped = options.headerLine === undefined ? above : [];
  const notes = skipped.map((row) => ({
    line: row.line,
    message: `Passed over ${shown(row)}, above the header on line ${header.line}.`,
  }));
  return { entries, notes, faults: [...malformed, ...faults] };
}
