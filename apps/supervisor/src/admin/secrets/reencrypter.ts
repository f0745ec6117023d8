import { setTimeout as sleep } from 'node:timers/promises';
import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { Codec, Database, type NamedColumn, Schema, type Sql } from '../../platform/index.js';
import type { KeyringState } from './keyring.js';
import { afterBatch, isClean, nextPass, passOver, type ReencryptProgress } from './progress.js';
import { reencryptBatch } from './reencrypt-batch.js';

/** A value that cannot be decrypted stays so until somebody repairs or deletes it, so the next pass waits longer. */
const UNREADABLE_DELAY_FACTOR = 20;

/** Running attempts whose tokens an old secret signed. The enclosing query must have a table named `keyring`. */
export const OLD_ATTEMPTS = `
  FROM godmode.tasks task JOIN godmode.attempts began ON began.task_id = task.id AND began.attempt = task.attempt
  WHERE task.state = 'running' AND began.started_at <= keyring.adopted_at`;

const RECORD_ADOPTION = {
  name: 'note that all have the new secret',
  text: `
    UPDATE godmode.keyring keyring SET adopted_at = now()
    WHERE adopted_at IS NULL AND old_key_ids <> '{}'
      AND NOT EXISTS (SELECT FROM godmode.replicas WHERE sealing_key_id <> keyring.key_id)`,
};

const TRY_LOCK = {
  name: 'lock the keyring to re-encrypt',
  text: `
    SELECT key_id AS "keyId", old_key_ids AS "oldKeyIds", progress, adopted_at AS "adoptedAt", now()
    FROM godmode.keyring WHERE old_key_ids <> '{}' AND adopted_at IS NOT NULL FOR UPDATE SKIP LOCKED`,
};

const SAVE = { name: 'save re-encrypting', text: 'UPDATE godmode.keyring SET progress = $1' };

const RETIRE = {
  name: 'retire old secrets',
  text: `
    UPDATE godmode.keyring keyring SET old_key_ids = '{}', adopted_at = NULL, progress = NULL
    WHERE NOT EXISTS (SELECT ${OLD_ATTEMPTS}) RETURNING key_id`,
};

interface LockedKeyring extends KeyringState {
  progress: ReencryptProgress | null;
  adoptedAt: Date;
  now: Date;
}

/** Re-encrypts all that an old secret encrypted, and then retires that secret. One replica at a time runs a batch. */
@Injectable()
export class Reencrypter implements BeforeApplicationShutdown {
  private readonly columns: Map<string, NamedColumn>;
  private isBusy = false;
  private isStopping = false;

  constructor(
    private readonly database: Database,
    private readonly codec: Codec,
    schema: Schema,
  ) {
    this.columns = passOver(schema.encryptedColumns);
  }

  /** A write that was encrypted with an old secret may still arrive for `settleMs` after all have the new one. */
  wake(settleMs: number): void {
    if (this.isBusy) return;
    this.isBusy = true;
    this.work(settleMs)
      .catch((error: unknown) =>
        log.warn(`Re-encryption failed and will be tried again: ${messageOf(error)}`),
      )
      .finally(() => (this.isBusy = false));
  }

  beforeApplicationShutdown(): void {
    this.isStopping = true;
  }

  private async work(settleMs: number): Promise<void> {
    await this.database.run(RECORD_ADOPTION);
    while (!this.isStopping) {
      const began = performance.now();
      if (!(await this.database.transaction((sql) => this.runBatch(sql, settleMs)))) return;
      // Half of the time is left to everything else.
      await sleep(performance.now() - began);
    }
  }

  /** Says whether there is more to do at once. */
  private async runBatch(sql: Sql, settleMs: number): Promise<boolean> {
    const [keyring] = await sql.run<LockedKeyring>(TRY_LOCK);
    if (keyring?.keyId !== this.codec.encryptingKeyId) return false;
    if (!keyring.oldKeyIds.every((id) => this.codec.accepts(id))) return false;
    let { progress } = keyring;
    const now = keyring.now.getTime();
    const settledAt = keyring.adoptedAt.getTime() + settleMs;
    if (progress && isClean(progress)) return this.retire(sql);
    if (progress && now < progress.notBefore) return false;

    const names = [...this.columns.keys()];
    const encrypted = this.columns.get(progress?.column ?? '');
    if (progress && encrypted) {
      progress = afterBatch(
        progress,
        await reencryptBatch(sql, this.codec, encrypted, progress.after),
        names,
      );
      const isStuck = Object.keys(progress.unreadable).length > 0;
      if (!progress.column)
        progress.notBefore = isStuck ? now + UNREADABLE_DELAY_FACTOR * settleMs : settledAt;
    } else {
      progress = nextPass(progress, names[0] ?? '', now >= settledAt);
    }
    await sql.run(SAVE, [JSON.stringify(progress)]);
    return true;
  }

  private async retire(sql: Sql): Promise<false> {
    const retired = await sql.run(RETIRE);
    if (retired.length > 0) log.info('All is encrypted with the new secret. GODMODE_OLD_SECRETS can go.');
    return false;
  }
}
