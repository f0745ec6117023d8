import { groupBy } from '#util/group-by';
import type { QueueGroup } from '../../../engine/index.js';
import type { LaunchOwner } from '../launch-store.js';

/** Chooses whose task gets the next Job (G9). */
export class TenantRotation {
  private sequence = 0;
  private lastChosen = new Map<string, number>();

  /**
   * The tenant with the fewest Jobs goes first, and of those the one that was chosen least recently. Within a tenant
   * the order is a queue's own: by priority, then resumed tasks, then the oldest.
   */
  next(groups: QueueGroup[], owners: LaunchOwner[]): QueueGroup | undefined {
    const byTenant = groupBy(owners, ({ tenant }) => tenant);
    const jobsOf = ({ tenant }: QueueGroup) => byTenant.get(tenant)?.length ?? 0;
    const lastChosenOf = ({ tenant }: QueueGroup) => this.lastChosen.get(tenant) ?? 0;
    const [first] = groups.toSorted(
      (a, b) =>
        jobsOf(a) - jobsOf(b) ||
        lastChosenOf(a) - lastChosenOf(b) ||
        b.priority - a.priority ||
        Math.sign(b.version) - Math.sign(a.version) ||
        b.dueForMs - a.dueForMs,
    );
    if (!first) return undefined;
    // Only tenants that still have queued tasks are remembered.
    this.lastChosen = new Map(groups.map((group) => [group.tenant, lastChosenOf(group)]));
    this.lastChosen.set(first.tenant, ++this.sequence);
    return first;
  }
}
