import { defineAgent } from 'godmode/sdk';
import { z } from 'zod';
import { readNumbers } from './csv/numbers.js';
import { readTable } from './csv/table.js';

const NO_VALUE = /^(|n\/a|nan|null|#[\w/]+[!?]|#n\/a)$/i;

function summarise(numbers: number[]) {
  return {
    min: numbers.reduce((least, number) => Math.min(least, number)),
    max: numbers.reduce((most, number) => Math.max(most, number)),
    mean: numbers.reduce((sum, number) => sum + number) / numbers.length,
  };
}

export default defineAgent({
  name: 'csv-profiler',
  description: 'Counts the rows of a CSV table and summarises each column.',
  capabilities: ['csv', 'profile'],
  // Each table is read in a fresh, sandboxed process.
  mode: 'dynamic',
  concurrency: 4,
  sandbox: { memory: '512MB' },
  input: z
    .strictObject({
      csv: z.string(),
      decimal: z.enum(['.', ',']).optional().describe('The decimal mark, where the table leaves it in doubt'),
    })
    .meta({ examples: [{ csv: 'city,rain\nBergen,2250\nCairo,18' }] }),

  run({ csv, decimal }, ctx) {
    const table = readTable(csv);
    const columns = table.header.map((name, index) => {
      const cells = table.rows.map((row) => row[index] ?? '').filter((cell) => !NO_VALUE.test(cell));
      const numbers = readNumbers(name, cells, { decimal, delimiter: table.delimiter });
      ctx.progress((index + 1) / table.header.length, name);
      const column = { name, empty: table.rows.length - cells.length };
      return numbers
        ? { ...column, type: 'number', ...summarise(numbers) }
        : { ...column, type: 'text', distinct: new Set(cells).size };
    });
    return { rows: table.rows.length, columns };
  },
});
