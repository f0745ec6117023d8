import { Injectable } from '@nestjs/common';
import { Codec, Database, type Sql } from '../../storage/index.js';

const RECORD = {
  name: 'record erasure',
  text: 'INSERT INTO godmode.memory_erasures (digest) VALUES ($1) ON CONFLICT (digest) DO UPDATE SET at = now()',
};

// By its root's age, since a child that began later may have been given what its parent had.
const SINCE_TASK = {
  name: 'erasures since a task began',
  text: `
    SELECT FROM godmode.memory_erasures
    WHERE digest = ANY ($1) AND at >= (SELECT created_at FROM godmode.tasks WHERE id = $2) LIMIT 1`,
};

/** When each subject was last erased. */
@Injectable()
export class Erasures {
  constructor(
    private readonly database: Database,
    private readonly codec: Codec,
  ) {}

  async record(tenant: string, subject: string): Promise<void> {
    await this.database.run(RECORD, [this.digestOf(tenant, subject)]);
  }

  /** Ask under the shelf's lock. An erasure takes that after it is recorded, so a write sees it or is erased by it. */
  async happenedSince(
    sql: Sql,
    rootId: string,
    tenant: string,
    subjects: (string | null)[],
  ): Promise<boolean> {
    const digests = [...new Set(subjects)].flatMap((subject) =>
      subject ? this.digestOf(tenant, subject) : [],
    );
    return digests.length > 0 && (await sql.run(SINCE_TASK, [digests, rootId])).length > 0;
  }

  private digestOf(tenant: string, subject: string): string {
    return this.codec.sign('erasure', JSON.stringify([tenant, subject]));
  }
}
