import type { Receiver } from './outbox.js';

const MAX_PER_RECEIVER = 32;
const MAX_PER_TENANT = 128;
const MAX_TOTAL = 1024;
/**
 * A receiver's first slot may exceed the shared limits by this factor, so that receivers that hang cannot starve it.
 */
const FIRST_SLOT_FACTOR = 4;

export const keyOf = ({ tenant, receiver }: Receiver) => `${receiver} ${tenant}`;

function add(counts: Map<string, number>, key: string, delta: number): void {
  const count = (counts.get(key) ?? 0) + delta;
  if (count === 0) counts.delete(key);
  else counts.set(key, count);
}

/** How many tries this replica may have in flight. */
export class DeliverySlots {
  private readonly ofReceivers = new Map<string, number>();
  private readonly ofTenants = new Map<string, number>();
  private ofAll = 0;

  /** Takes all the slots that the receiver may have now, and returns their number. */
  take(receiver: Receiver): number {
    const own = this.ofReceivers.get(keyOf(receiver)) ?? 0;
    const tenants = this.ofTenants.get(receiver.tenant) ?? 0;
    const shared = (factor: number) =>
      Math.min(MAX_PER_TENANT * factor - tenants, MAX_TOTAL * factor - this.ofAll);
    const least = own === 0 && shared(FIRST_SLOT_FACTOR) > 0 ? 1 : 0;
    const count = Math.max(least, Math.min(MAX_PER_RECEIVER - own, shared(1)));
    this.adjust(receiver, count);
    return count;
  }

  free(receiver: Receiver, count: number): void {
    this.adjust(receiver, -count);
  }

  private adjust(receiver: Receiver, delta: number): void {
    add(this.ofReceivers, keyOf(receiver), delta);
    add(this.ofTenants, receiver.tenant, delta);
    this.ofAll += delta;
  }
}
