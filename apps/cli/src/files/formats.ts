import { extname } from 'node:path';
import { SetupError } from '#protocol';
import { printable } from '../terminal.js';
import { type Contents, type CsvOptions, readCsv } from './csv.js';
import { itemsOf } from './entries.js';
import type { Schema } from './fields.js';
import { readJson, readJsonLines } from './json.js';
import type { Source } from './source.js';
import { readYaml } from './yaml.js';

export type Format = 'csv' | 'jsonl' | 'json' | 'yaml';

const BY_EXTENSION: Record<string, Format> = {
  '.csv': 'csv',
  '.tsv': 'csv',
  '.jsonl': 'jsonl',
  '.ndjson': 'jsonl',
  '.json': 'json',
  '.yaml': 'yaml',
  '.yml': 'yaml',
};

export function formatOf(file: string): Format {
  const format = BY_EXTENSION[extname(file).toLowerCase()];
  if (format) return format;
  const advice = 'Save a spreadsheet as CSV; for a text file, give --format csv, jsonl, json or yaml.';
  throw new SetupError(printable(`The name ${file} does not end in a format that can be read. ${advice}`));
}

/** A file's rows, lines or items. */
export function readEntries(source: Source, format: Format, schema?: Schema, options?: CsvOptions): Contents {
  if (format === 'csv') return readCsv(source, schema, options);
  if (format === 'jsonl') return { entries: readJsonLines(source), notes: [], faults: [] };
  const whole =
    format === 'json'
      ? readJson(source, 'For one value on each line, give --format jsonl.')
      : readYaml(source);
  return { entries: itemsOf(whole), notes: [], faults: [] };
}
