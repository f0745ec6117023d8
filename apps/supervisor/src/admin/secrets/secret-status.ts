import type { SecretStatus } from '#protocol';
import { type Codec, Schema, type Sql } from '../../platform/index.js';
import type { KeyringState } from './keyring.js';
import { isClean, type ReencryptProgress } from './progress.js';
import { OLD_ATTEMPTS } from './reencrypter.js';

const ROTATION_STATE = {
  name: 'state of the secret rotation',
  text: `
    SELECT key_id AS "keyId", old_key_ids AS "oldKeyIds", progress, (SELECT count(*)::int ${OLD_ATTEMPTS}) AS attempts,
           ARRAY(SELECT key_id FROM godmode.replicas) AS replicas,
           (SELECT sum(greatest(reltuples, 0))::float8 FROM unnest($1::text[]) name
            JOIN pg_class ON oid = ('godmode.' || name)::regclass) AS rows
    FROM godmode.keyring keyring`,
};

interface RotationState extends KeyringState {
  progress: ReencryptProgress | null;
  attempts: number;
  replicas: string[];
  /** The planner's estimate, which costs nothing. */
  rows: number;
}

type StatusSummary = Pick<SecretStatus, 'state' | 'message'>;

function whileReencrypting({ progress, attempts }: RotationState, total: number): StatusSummary {
  const unreadable = Object.entries(progress?.unreadable ?? {}).map(([name, count]) => `${count} in ${name}`);
  if (unreadable.length > 0) {
    return {
      state: 'stuck',
      message: `Some values are damaged, and open with no secret: ${unreadable.join(', ')}. Restore or delete their rows.`,
    };
  }
  if (progress && isClean(progress) && attempts > 0) {
    return {
      state: 'waiting_for_attempts',
      message: `All is re-encrypted. Running attempts with a token from the old secret: ${attempts}. Wait for them, or cancel their tasks.`,
    };
  }
  const percent = Math.floor((100 * (progress?.scanned ?? 0)) / Math.max(total, 1));
  return {
    state: 'reencrypting',
    message: `Re-encrypting: ${progress?.resealed ?? 0} values so far, and pass ${progress?.pass ?? 1} is at ${percent}%. Keep GODMODE_OLD_SECRETS.`,
  };
}

function summarize(rotation: RotationState, codec: Codec, total: number): StatusSummary {
  const { keyId, oldKeyIds, replicas } = rotation;
  const missing = oldKeyIds.filter((id) => !codec.accepts(id));
  if (missing.length > 0) {
    return {
      state: 'stuck',
      message: `A supervisor that was cut off went on using an old secret (id ${missing.join(', ')}). Add it to GODMODE_OLD_SECRETS again.`,
    };
  }
  const mismatched = replicas.filter((id) => id !== keyId).length;
  if (mismatched > 0) {
    return {
      state: 'waiting_for_replicas',
      message: `${mismatched} of ${replicas.length} supervisors have another GODMODE_SECRET. It is used once all have it.`,
    };
  }
  if (oldKeyIds.length > 0) return whileReencrypting(rotation, total);
  return {
    state: 'settled',
    message: 'All is encrypted with GODMODE_SECRET. Any GODMODE_OLD_SECRETS can go.',
  };
}

export async function readSecretStatus(sql: Sql, codec: Codec, schema: Schema): Promise<SecretStatus> {
  const tables = [...schema.encryptedColumns.values()].map(({ table }) => table);
  const [rotation] = (await sql.run(ROTATION_STATE, [tables])) as [RotationState];
  const { keyId, oldKeyIds, progress, rows } = rotation;
  const total = progress && !progress.column ? progress.scanned : Math.max(rows, progress?.scanned ?? 0);
  return {
    ...summarize(rotation, codec, total),
    keyId,
    oldKeyIds,
    progress: progress && {
      pass: progress.pass,
      scanned: progress.scanned,
      total,
      reencrypted: progress.resealed,
    },
  };
}
