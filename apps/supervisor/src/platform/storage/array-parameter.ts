// pg would escape and quote every element, and send bytes as hexadecimal text.

const BYTEA_OID = 17;
const NULL_LENGTH = -1;
const UNQUOTED = new Set(['smallint', 'int', 'bigint', 'float8', 'boolean']);

/** Postgres's binary form: dimensions, whether it may have nulls, element type, length and first index, then the elements. */
function byteaArray(values: (Buffer | null | undefined)[]): Buffer {
  const header = [1, 1, BYTEA_OID, values.length, 1];
  const size = values.reduce((sum, value) => sum + 4 + (value?.length ?? 0), 4 * header.length);
  const array = Buffer.allocUnsafe(size);
  let offset = 0;
  for (const field of header) offset = array.writeInt32BE(field, offset);
  for (const value of values) {
    offset = array.writeInt32BE(value?.length ?? NULL_LENGTH, offset);
    if (value) offset += value.copy(array, offset);
  }
  return array;
}

/** The cheapest way to hand pg an array of this Postgres type. */
export function arrayParameter(type: string, values: unknown[]): unknown {
  if (type === 'bytea') return byteaArray(values as Buffer[]);
  if (!UNQUOTED.has(type)) return values;
  const numbers = values as (number | boolean | null | undefined)[];
  return `{${numbers.map((value) => value ?? 'NULL').join()}}`;
}
