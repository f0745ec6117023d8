import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Shortfall } from '#protocol';
import { Batcher, batchStatement, Database } from '../../platform/index.js';
import { isWorthRetrying } from './balances.js';
import { BudgetLimits } from './budget-limits.js';

const POLL_MS = 1000;

interface Hold {
  taskId: string;
  shortfall: Shortfall;
}

const RENEW = batchStatement<Hold>(
  'renew holds',
  {
    task_id: ['uuid', ({ taskId }) => taskId],
    shortfall: ['json', ({ shortfall }) => JSON.stringify(shortfall)],
  },
  (given) => `
    INSERT INTO godmode.holds
    SELECT DISTINCT ON (task_id) task_id, shortfall, now() + interval '${3 * POLL_MS} ms' FROM ${given} ORDER BY task_id
    ON CONFLICT (task_id) DO UPDATE SET shortfall = excluded.shortfall, expires_at = excluded.expires_at`,
);

// Also deletes the holds that a dead replica left. The table is small: one row for each held request.
const RELEASE = {
  name: 'release holds',
  text: 'DELETE FROM godmode.holds WHERE task_id = ANY ($1) OR expires_at < now()',
};

/** Holds the model request of a program that cannot park until its budget allows it. A row gives the task its reason. */
@Injectable()
export class BudgetHolds {
  private readonly renewing = new Batcher<Hold, unknown>((holds) => this.database.runFor(RENEW, holds));
  private readonly releasing = new Batcher<string, unknown>((ids) => this.database.run(RELEASE, [ids]));

  constructor(
    private readonly database: Database,
    private readonly limits: BudgetLimits,
  ) {}

  async waitForBudget(hold: Hold, signal: AbortSignal): Promise<void> {
    const { taskId, shortfall } = hold;
    const renewAndCheck = async () => {
      await this.renewing.add(hold);
      return isWorthRetrying(shortfall, await this.limits.balanceOf(shortfall.budget));
    };
    try {
      // An outage of the database only makes the wait longer.
      while (!(await renewAndCheck().catch(() => false))) {
        // On the second, so that all the holds of a replica share their queries.
        await sleep(POLL_MS - (Date.now() % POLL_MS), undefined, { signal });
      }
    } finally {
      await this.releasing.add(taskId).catch(() => undefined);
    }
  }
}
