import { randomUUID } from 'node:crypto';
import { SetupError } from '#protocol';
import type { Codec, Database } from '../../platform/index.js';

/** Which secrets the database needs. */
export interface KeyringState {
  /** Of the one that encrypts. */
  keyId: string;
  /** Of those that stored data or a live token may still depend on. */
  oldKeyIds: string[];
}

export const KEYRING_STATE = 'SELECT key_id AS "keyId", old_key_ids AS "oldKeyIds" FROM godmode.keyring';

const CREATE = {
  name: 'create the keyring',
  text: 'INSERT INTO godmode.keyring (key_id, hash_key) VALUES ($1, $2) ON CONFLICT DO NOTHING',
};

const LOCK = {
  name: 'lock the keyring',
  text: 'SELECT key_id AS "keyId", old_key_ids AS "oldKeyIds", hash_key AS "hashKey" FROM godmode.keyring FOR UPDATE',
};

const REGISTER = {
  name: 'register a replica',
  text: 'INSERT INTO godmode.replicas (id, key_id, sealing_key_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING',
};

const RENEW = {
  name: 'renew a replica',
  text: `
    WITH renewed AS (UPDATE godmode.replicas SET seen_at = now(), sealing_key_id = $2 WHERE id = $1 RETURNING id),
    dead AS (DELETE FROM godmode.replicas WHERE id <> $1 AND seen_at < now() - $3::float8 * interval '1 ms')
    ${KEYRING_STATE} WHERE EXISTS (SELECT FROM renewed)`,
};

const LEAVE = { name: 'remove a replica', text: 'DELETE FROM godmode.replicas WHERE id = $1' };

const SWITCH = {
  name: 'switch the secret',
  text: `
    UPDATE godmode.keyring
    SET key_id = $1, old_key_ids = array_remove(old_key_ids, $1) || key_id, adopted_at = NULL, progress = NULL
    WHERE key_id <> $1 AND NOT EXISTS (SELECT FROM godmode.replicas WHERE key_id <> $1)`,
};

const RESTORE_OLD_KEY = {
  name: 'need an old secret again',
  text: `
    UPDATE godmode.keyring SET old_key_ids = array_remove(old_key_ids, $1) || $1::text, adopted_at = NULL, progress = NULL
    WHERE key_id <> $1`,
};

/** The error message if this codec lacks a secret that the database needs. */
export function missingSecret({ keyId, oldKeyIds }: KeyringState, codec: Codec): string | undefined {
  if (!codec.accepts(keyId)) {
    return `GODMODE_SECRET is not the one that this database is encrypted with (id ${keyId}). Put that back or, to change it, add it to GODMODE_OLD_SECRETS.`;
  }
  const missing = oldKeyIds.filter((id) => !codec.accepts(id));
  if (missing.length === 0) return undefined;
  return `The database still needs an earlier secret (id ${missing.join(', ')}). Keep it in GODMODE_OLD_SECRETS until \`godmode secret\` says that it can go.`;
}

/**
 * This replica's registration among those that share the database. All encrypt with the secret that the keyring names, and
 * that changes only once every one of them has the same new `GODMODE_SECRET`. So each can decrypt what any other writes.
 */
export class Keyring {
  private readonly replicaId = randomUUID();

  private constructor(
    private readonly database: Database,
    private readonly codec: Codec,
  ) {}

  /** The first supervisor binds the database to its secret. Every later one must have all that it needs. */
  static async join(database: Database, codec: Codec): Promise<Keyring> {
    const keyring = new Keyring(database, codec);
    await database.run(CREATE, [codec.keyId, codec.encryptHashKey()]);
    await keyring.register();
    return keyring;
  }

  /** Also removes replicas that have not renewed for `deadAfterMs`. Throws a `SetupError` if this one lacks a needed secret. */
  async renew(deadAfterMs: number | undefined): Promise<KeyringState> {
    const { encryptingKeyId } = this.codec;
    const [state] = await this.database.run<KeyringState>(RENEW, [
      this.replicaId,
      encryptingKeyId,
      deadAfterMs,
    ]);
    if (state) {
      this.codec.encryptWith(state.keyId);
      return state;
    }
    // This replica was removed as dead. If the secret has changed since, what it wrote meanwhile needs re-encrypting.
    await this.database.run(RESTORE_OLD_KEY, [encryptingKeyId]);
    return this.register();
  }

  /** Makes this replica's `GODMODE_SECRET` the one that encrypts, if it is every replica's. */
  async switchIfAllAgree(): Promise<void> {
    await this.database.transaction(async (sql) => {
      await sql.run(LOCK);
      await sql.run(SWITCH, [this.codec.keyId]);
    });
  }

  /** If Postgres is down, the other replicas remove this one once it stops renewing. */
  async leave(): Promise<void> {
    await this.database.run(LEAVE, [this.replicaId]).catch(() => undefined);
  }

  private register(): Promise<KeyringState> {
    return this.database.transaction(async (sql) => {
      const [state] = (await sql.run(LOCK)) as [KeyringState & { hashKey: Buffer }];
      const problem = missingSecret(state, this.codec);
      if (problem) throw new SetupError(problem);
      this.codec.encryptWith(state.keyId);
      this.codec.adoptHashKey(state.hashKey);
      await sql.run(REGISTER, [this.replicaId, this.codec.keyId, state.keyId]);
      return state;
    });
  }
}
