import { type Codec, type NamedColumn, PREFIX_BYTES, type Sql } from '../../platform/index.js';

const ROWS = 500;
const BYTES = 4 * 1024 * 1024;

export interface BatchResult {
  /** The key of its last row, as text. Null at the end of the table. */
  last: string[] | null;
  scanned: number;
  /** How many had an old secret. Those that are neither re-encrypted nor unreadable were locked. */
  found: number;
  reencrypted: number;
  unreadable: number;
}

interface Scanned {
  key: string[];
  tid: string;
  /** 0 unless it has an old secret. */
  bytes: number;
}

// Unnamed statements are not prepared, so each is planned for its table's current size.
const run = <Row extends object>(sql: Sql, text: string, values: unknown[]) =>
  sql.run<Row>({ name: '', text }, values);

const isOld = ({ column }: NamedColumn) => `substring(${column} FOR ${PREFIX_BYTES}) <> $1`;

function scan(sql: Sql, encrypted: NamedColumn, prefix: Buffer, after: string[] | null): Promise<Scanned[]> {
  const { table, column, key } = encrypted;
  const beyond = `(${key.join()}) > (${key.map((_, index) => `$${index + 2}`).join()})`;
  const text = `
    SELECT ARRAY[${key.map((name) => `${name}::text`).join()}] AS key, ctid::text AS tid,
           CASE WHEN ${isOld(encrypted)} THEN octet_length(${column}) ELSE 0 END AS bytes
    FROM godmode.${table} stored WHERE ${after ? beyond : 'true'}
    ORDER BY ${key.map((name) => `stored.${name}`).join()} LIMIT ${ROWS}`;
  return run(sql, text, [prefix, ...(after ?? [])]);
}

function withinBytes(rows: Scanned[]): Scanned[] {
  let total = 0;
  const last = rows.findIndex(({ bytes }) => (total += bytes) >= BYTES);
  return last === -1 ? rows : rows.slice(0, last + 1);
}

function reencrypt(codec: Codec, encrypted: Buffer, owner: string): Buffer | undefined {
  try {
    return codec.encryptBytes(codec.decryptBytes(encrypted, owner), owner);
  } catch {
    return undefined;
  }
}

/** Re-encrypts the next rows of a column, within a transaction. It skips locked rows, so it blocks nobody for long. */
export async function reencryptBatch(
  sql: Sql,
  codec: Codec,
  encrypted: NamedColumn,
  after: string[] | null,
): Promise<BatchResult> {
  const { table, column, select } = encrypted;
  const all = await scan(sql, encrypted, codec.prefix, after);
  const rows = withinBytes(all);
  const tids = rows.filter(({ bytes }) => bytes > 0).map(({ tid }) => tid);
  const last = rows.length === all.length && all.length < ROWS ? null : (rows.at(-1)?.key ?? null);
  const batch = { last, scanned: rows.length, found: tids.length, reencrypted: 0, unreadable: 0 };
  if (tids.length === 0) return batch;

  const locked = await run<{ tid: string; encrypted: Buffer }>(
    sql,
    `SELECT ${select}, ctid::text AS tid, ${column} AS encrypted FROM godmode.${table}
     WHERE ctid = ANY ($2::tid[]) AND ${isOld(encrypted)} FOR NO KEY UPDATE SKIP LOCKED`,
    [codec.prefix, tids],
  );
  const fresh = locked.flatMap((row) => {
    const data = reencrypt(codec, row.encrypted, encrypted.ownerOf(row as never));
    return data ? { tid: row.tid, data } : [];
  });
  await run(
    sql,
    `UPDATE godmode.${table} stored SET ${column} = given.data
     FROM unnest($1::tid[], $2::bytea[]) AS given (tid, data) WHERE stored.ctid = given.tid`,
    [fresh.map(({ tid }) => tid), fresh.map(({ data }) => data)],
  );
  return { ...batch, reencrypted: fresh.length, unreadable: locked.length - fresh.length };
}
