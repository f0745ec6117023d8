import type { Receiver } from './outbox.js';

const FOR_A_RECEIVER = 32;
const FOR_A_TENANT = 128;
const FOR_ALL = 1024;
/** A receiver with nothing in flight may go this many times past the shared limits, so those that hang leave it room. */
const FIRST_SLOT_FACTOR = 4;

export const keyOf = ({ tenant, receiver }: Receiver) => `${receiver} ${tenant}`;

function add(counts: Map<string, number>, key: string, change: number): void {
  const count = (counts.get(key) ?? 0) + change;
  if (count === 0) counts.delete(key);
  else counts.set(key, count);
}

/** How many tries this replica may have in flight. */
export class Slots {
  private readonly ofReceivers = new Map<string, number>();
  private readonly ofTenants = new Map<string, number>();
  private ofAll = 0;

  /** Takes all that the receiver may have now, and says how many that is. */
  take(receiver: Receiver): number {
    const own = this.ofReceivers.get(keyOf(receiver)) ?? 0;
    const tenants = this.ofTenants.get(receiver.tenant) ?? 0;
    const shared = (factor: number) =>
      Math.min(FOR_A_TENANT * factor - tenants, FOR_ALL * factor - this.ofAll);
    const least = own === 0 && shared(FIRST_SLOT_FACTOR) > 0 ? 1 : 0;
    const count = Math.max(least, Math.min(FOR_A_RECEIVER - own, shared(1)));
    this.change(receiver, count);
    return count;
  }

  free(receiver: Receiver, count: number): void {
    this.change(receiver, -count);
  }

  private change(receiver: Receiver, by: number): void {
    add(this.ofReceivers, keyOf(receiver), by);
    add(this.ofTenants, receiver.tenant, by);
    this.ofAll += by;
  }
}
