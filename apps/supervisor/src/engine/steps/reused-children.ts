import { LIMITS, Refusal } from '#protocol';
import { batchStatement, withinPageBytes } from '../../platform/index.js';
import type { ReusedOutput, TreeTransaction } from '../tasks/state/index.js';

/** A child of a fork that takes over the output of its origin's child. */
export interface ReusedChild {
  id: string;
  originId: string;
  bytes: number;
}

const OUTPUTS = batchStatement<ReusedChild>(
  'outputs to reuse',
  { task_id: ['uuid', ({ originId }) => originId] },
  (given) => `SELECT n, data FROM ${given} JOIN godmode.payloads USING (task_id) WHERE kind = 'result'`,
);

/** Makes the children succeed, holding only a page of their outputs at a time. */
export async function concludeReused(tx: TreeTransaction, children: ReusedChild[]): Promise<void> {
  for (let start = 0; start < children.length;) {
    const next = children.slice(start, start + LIMITS.pageItems);
    const page = next.slice(0, withinPageBytes(next, next.length));
    const rows = await tx.sql.runBatch<ReusedChild, { data: Buffer }>(OUTPUTS, page);
    const outputs = page.map(({ id, originId }, index): [string, ReusedOutput] => {
      const row = rows[index];
      // The worker asks for the step again, and this child is then planned to run.
      if (!row) throw new Refusal('unavailable', `Task ${originId} was deleted while a fork read it.`);
      return [id, { originId, output: tx.payloads.decrypt(originId, 'result', row.data) }];
    });
    await tx.conclude(new Map(outputs));
    tx.changes.dropOutputsOf(new Set(page.map(({ id }) => id)));
    start += page.length;
  }
}
