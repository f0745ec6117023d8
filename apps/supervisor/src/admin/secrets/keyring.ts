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

const FOUND = {
  name: 'found the keyring',
  text: 'INSERT INTO godmode.keyring (key_id, hash_key) VALUES ($1, $2) ON CONFLICT DO NOTHING',
};

const LOCK = {
  name: 'lock the keyring',
  text: 'SELECT key_id AS "keyId", old_key_ids AS "oldKeyIds", hash_key AS "hashKey" FROM godmode.keyring FOR UPDATE',
};

const ENTER = {
  name: 'enter a replica',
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

const REOPEN = {
  name: 'need an old secret again',
  text: `
    UPDATE godmode.keyring SET old_key_ids = array_remove(old_key_ids, $1) || $1::text, adopted_at = NULL, progress = NULL
    WHERE key_id <> $1`,
};

/** Says what stands in the way of a supervisor that has this codec, if anything does. */
export function missingSecret({ keyId, oldKeyIds }: KeyringState, codec: Codec): string | undefined {
  if (!codec.accepts(keyId)) {
    return `GODMODE_SECRET is not the one that this database is encrypted with (id ${keyId}). Put that back or, to change it, add it to GODMODE_OLD_SECRETS.`;
  }
  const missing = oldKeyIds.filter((id) => !codec.accepts(id));
  if (missing.length === 0) return undefined;
  return `The database still needs an earlier secret (id ${missing.join(', ')}). Keep it in GODMODE_OLD_SECRETS until \`godmode secret\` says that it can go.`;
}

/**
 * This replica's place among those that share the database. All encrypt with the secret that the keyring names, and
 * that changes only once every one of them has the same new `GODMODE_SECRET`. So none meets what it cannot open.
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
    await database.run(FOUND, [codec.keyId, codec.encryptHashKey()]);
    await keyring.enter();
    return keyring;
  }

  /** Also forgets the replicas that have been silent for `deadAfterMs`. It throws a `SetupError` if it was left behind. */
  async renew(deadAfterMs: number | undefined): Promise<KeyringState> {
    const { encryptingKeyId } = this.codec;
    const [ring] = await this.database.run<KeyringState>(RENEW, [
      this.replicaId,
      encryptingKeyId,
      deadAfterMs,
    ]);
    if (ring) {
      this.codec.encryptWith(ring.keyId);
      return ring;
    }
    // It was taken for dead. If the secret has changed since, what it encrypted meanwhile must be found too.
    await this.database.run(REOPEN, [encryptingKeyId]);
    return this.enter();
  }

  /** Makes this replica's `GODMODE_SECRET` the one that encrypts, if it is every replica's. */
  async propose(): Promise<void> {
    await this.database.transaction(async (sql) => {
      await sql.run(LOCK);
      await sql.run(SWITCH, [this.codec.keyId]);
    });
  }

  /** If Postgres is away, the others will find that it has fallen silent. */
  async leave(): Promise<void> {
    await this.database.run(LEAVE, [this.replicaId]).catch(() => undefined);
  }

  private enter(): Promise<KeyringState> {
    return this.database.transaction(async (sql) => {
      const [ring] = (await sql.run(LOCK)) as [KeyringState & { hashKey: Buffer }];
      const problem = missingSecret(ring, this.codec);
      if (problem) throw new SetupError(problem);
      this.codec.encryptWith(ring.keyId);
      this.codec.adoptHashKey(ring.hashKey);
      await sql.run(ENTER, [this.replicaId, this.codec.keyId, ring.keyId]);
      return ring;
    });
  }
}
