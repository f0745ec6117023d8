// A root that a task starts, by `detach` or with its token, outlives that task but stays under its budgets.
import { Refusal, type Submission } from '#protocol';
import { type Budget, budgetBelow, rootBudget } from '../../budgets/store/index.js';
import type { Lineage } from '../read/index.js';

export function budgetOfRoot(own: Submission['budget'], origin: Lineage | undefined): Budget {
  return origin ? { ...budgetBelow(origin.id, origin.budget, own), origins: origin.payers } : rootBudget(own);
}

/** For what a task starts. The supervisor would otherwise carry data out for an agent that has no network. */
export function assertNoWebhook({ webhook, place }: { webhook?: string; place: string }): void {
  if (webhook) throw new Refusal('forbidden', `${place}webhook: a task that a task starts cannot have one`);
}

/** What a task starts stays in that task's cluster. */
export function clusterBelow(
  above: { cluster: string } | undefined,
  own: string | undefined,
  place = '',
): string | undefined {
  if (!above?.cluster) return own;
  if (own && own !== above.cluster) {
    throw new Refusal(
      'invalid_request',
      `${place}cluster: must be its parent's, which is "${above.cluster}"`,
    );
  }
  return above.cluster;
}
