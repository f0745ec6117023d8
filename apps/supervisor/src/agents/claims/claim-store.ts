import { Injectable } from '@nestjs/common';
import type { KeyClaim } from '#protocol';
import { Database } from '../../platform/index.js';

const FREED = `('failed', 'cancelled')`;

// The holding task's row is read FOR SHARE, so that a task which is being retried is not mistaken for failed.
const TAKE = {
  name: 'take claim',
  text: `
    INSERT INTO godmode.claims AS claim (tenant, key, task_id) VALUES ($1, $2, $3)
    ON CONFLICT (tenant, key) DO UPDATE SET task_id = $3
    WHERE claim.task_id = $3
       OR (SELECT state::text FROM godmode.tasks WHERE id = claim.task_id FOR SHARE) IN ${FREED}
    RETURNING task_id`,
};

const TAKEN = `
  SELECT key, task.id AS "taskId", agent, CASE WHEN state::text = 'succeeded' THEN 'done' ELSE 'held' END AS state
  FROM godmode.claims claim JOIN godmode.tasks task ON task.id = claim.task_id
  WHERE claim.tenant = $1 AND state::text NOT IN ${FREED}`;

const ONE = { name: 'claim', text: `${TAKEN} AND key = $2` };
const PAGE = { name: 'claims', text: `${TAKEN} AND key > $2 ORDER BY key LIMIT $3` };
const FREE = { name: 'free claim', text: 'DELETE FROM godmode.claims WHERE tenant = $1 AND key = $2' };

/** A claim follows its task's state, so nothing has to free it when that fails. */
@Injectable()
export class ClaimStore {
  constructor(private readonly database: Database) {}

  /** Whether the task holds the key now. */
  async take(tenant: string, key: string, taskId: string): Promise<boolean> {
    return (await this.database.run(TAKE, [tenant, key, taskId])).length > 0;
  }

  async find(tenant: string, key: string): Promise<KeyClaim | undefined> {
    const [claim] = await this.database.run<KeyClaim>(ONE, [tenant, key]);
    return claim;
  }

  after(tenant: string, cursor: string, limit: number): Promise<KeyClaim[]> {
    return this.database.run(PAGE, [tenant, cursor, limit]);
  }

  async free(tenant: string, key: string): Promise<void> {
    await this.database.run(FREE, [tenant, key]);
  }
}
