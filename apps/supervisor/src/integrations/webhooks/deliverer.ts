import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { Duties, type Duty, Hints } from '../../platform/index.js';
import { Courier } from './courier.js';
import { type Claim, Outbox, type Receiver } from './outbox.js';
import { Sender } from './sender.js';
import { keyOf, Slots } from './slots.js';

const POLL_MS = 2000;
/** One look serves all the events of this long. */
const GATHER_MS = 100;
/** A try that failed keeps its slot this long, or a receiver that fails at once would keep the replica busy. */
const REST_MS = 2000;

/** Sends what is due. Each receiver has slots of its own, so one that is slow or dead holds up only itself. */
@Injectable()
export class Deliverer implements Duty, BeforeApplicationShutdown {
  private readonly slots = new Slots();
  /** The receivers that may have more due than was claimed, and those that a claim is in flight for. */
  private readonly behind = new Set<string>();
  private readonly claiming = new Set<string>();
  private readonly sending = new Set<Promise<unknown>>();
  private nextLook?: NodeJS.Timeout;
  private lookMs = 0;
  private isStopping = false;

  constructor(
    private readonly outbox: Outbox,
    private readonly sender: Sender,
    private readonly courier: Courier,
    hints: Hints,
    duties: Duties,
  ) {
    hints.on('tree', () => this.lookSoon());
    duties.every(POLL_MS, this);
  }

  async tick(): Promise<void> {
    if (this.isStopping) return;
    const startedAt = performance.now();
    const due = await this.outbox.dueReceivers();
    this.lookMs = performance.now() - startedAt;
    this.behind.clear();
    for (const receiver of due) this.behind.add(keyOf(receiver));
    // One by one, so that a claim gives back the slots that it does not need before the next takes its own.
    for (const receiver of due) await this.fill(receiver);
  }

  /** However many receivers there are to look at, looking takes a tenth of the time at most. */
  lookSoon(): void {
    const look = async () => {
      this.nextLook = undefined;
      await this.tick().catch(() => undefined);
    };
    this.nextLook ??= setTimeout(() => void look(), Math.max(GATHER_MS, 10 * this.lookMs)).unref();
  }

  /** The tries that are cut off are recorded as failed, so another replica need not wait for their leases. */
  async beforeApplicationShutdown(): Promise<void> {
    this.isStopping = true;
    this.courier.close();
    await Promise.allSettled(this.sending);
  }

  private async fill(receiver: Receiver): Promise<void> {
    const key = keyOf(receiver);
    while (!this.isStopping && this.behind.has(key) && !this.claiming.has(key)) {
      const room = this.slots.take(receiver);
      if (room === 0) return;
      let claims: Claim[] = [];
      this.behind.delete(key);
      this.claiming.add(key);
      try {
        claims = await this.outbox.claim(receiver, room);
      } finally {
        this.claiming.delete(key);
        this.slots.free(receiver, room - claims.length);
      }
      if (claims.length === room) this.behind.add(key);
      for (const claim of claims) void this.deliver(receiver, claim);
    }
  }

  private async deliver(receiver: Receiver, claim: Claim): Promise<void> {
    const sent = this.sender.send(claim).catch((error: unknown) => {
      log.warn({ deliveryId: claim.id }, `A webhook will be tried again: ${messageOf(error)}`);
      return undefined;
    });
    this.sending.add(sent);
    const result = await sent;
    this.sending.delete(sent);
    if (result?.error !== null) await sleep(REST_MS, undefined, { ref: false });
    this.slots.free(receiver, 1);
    // The tries that were recorded together then share one claim.
    await nextTurn();
    await this.fill(receiver).catch(() => undefined);
  }
}
