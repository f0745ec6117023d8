import { FatalError } from 'godmode/sdk';

type Mark = '.' | ',';

const SPELLINGS = {
  '.': /^[-+]?(?=\.?\d)(\d*|[1-9]\d{0,2}([,' \u00A0\u202F]\d{3})+)(\.\d+)?(e[-+]?\d+)?$/i,
  ',': /^[-+]?(?=,?\d)(\d*|[1-9]\d{0,2}([.' \u00A0\u202F]\d{3})+)(,\d+)?(e[-+]?\d+)?$/i,
};

function readWith(mark: Mark, cells: string[]): number[] | undefined {
  if (!cells.every((cell) => SPELLINGS[mark].test(cell))) return undefined;
  const grouping = new RegExp(`[^-+\\de${mark}]`, 'gi');
  return cells.map((cell) => Number(cell.replace(grouping, '').replace(mark, '.')));
}

/** The column as numbers, if every cell is one. */
export function readNumbers(
  column: string,
  cells: string[],
  { decimal, delimiter }: { decimal: Mark | undefined; delimiter: string },
): number[] | undefined {
  if (cells.length === 0) return undefined;
  if (decimal) return readWith(decimal, cells);

  const withPoint = readWith('.', cells);
  const withComma = readWith(',', cells);
  // Whoever separates cells with commas does not write decimal commas.
  if (!withPoint || !withComma || delimiter === ',') return withPoint ?? withComma;
  const doubtful = cells.find((_cell, index) => withPoint[index] !== withComma[index]);
  if (!doubtful) return withPoint;
  throw new FatalError(
    `In the column "${column}", ${doubtful} can be read in two ways. Set "decimal" to "." or ",".`,
  );
}
