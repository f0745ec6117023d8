import { setImmediate as yieldToEventLoop, setTimeout as sleep } from 'node:timers/promises';
import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { DutyScheduler, type Duty, Hints } from '../../platform/index.js';
import { DeliverySlots, keyOf } from './delivery-slots.js';
import { type LeasedDelivery, Outbox, type Receiver } from './outbox.js';
import { WebhookClient } from './webhook-client.js';
import { WebhookSender } from './webhook-sender.js';

const POLL_MS = 2000;
/** A poll waits this long after a hint, so that it serves all the events in between. */
const POLL_DELAY_MS = 100;
/** A try that failed keeps its slot this long, or a receiver that fails at once would keep the replica busy. */
const FAILURE_DELAY_MS = 2000;

/** Sends what is due. Each receiver has slots of its own, so one that is slow or dead holds up only itself. */
@Injectable()
export class WebhookDispatcher implements Duty, BeforeApplicationShutdown {
  private readonly slots = new DeliverySlots();
  /** The receivers that may have more due than was leased, and those for which a lease query is in flight. */
  private readonly backlogged = new Set<string>();
  private readonly leasing = new Set<string>();
  private readonly sending = new Set<Promise<unknown>>();
  private nextPoll?: NodeJS.Timeout;
  private lastPollMs = 0;
  private isStopping = false;

  constructor(
    private readonly outbox: Outbox,
    private readonly sender: WebhookSender,
    private readonly client: WebhookClient,
    hints: Hints,
    duties: DutyScheduler,
  ) {
    hints.on('tree', () => this.pollSoon());
    duties.every(POLL_MS, this);
  }

  async tick(): Promise<void> {
    if (this.isStopping) return;
    const startedAt = performance.now();
    const due = await this.outbox.dueReceivers();
    this.lastPollMs = performance.now() - startedAt;
    this.backlogged.clear();
    for (const receiver of due) this.backlogged.add(keyOf(receiver));
    // One by one, so that each receiver frees the slots that it does not need before the next takes its own.
    for (const receiver of due) await this.fill(receiver);
  }

  /** Schedules a poll, late enough that polling takes at most a tenth of the time, however many receivers there are. */
  pollSoon(): void {
    const poll = async () => {
      this.nextPoll = undefined;
      await this.tick().catch(() => undefined);
    };
    this.nextPoll ??= setTimeout(() => void poll(), Math.max(POLL_DELAY_MS, 10 * this.lastPollMs)).unref();
  }

  /** The tries that are cut off are recorded as failed, so another replica need not wait for their leases. */
  async beforeApplicationShutdown(): Promise<void> {
    this.isStopping = true;
    this.client.close();
    await Promise.allSettled(this.sending);
  }

  private async fill(receiver: Receiver): Promise<void> {
    const key = keyOf(receiver);
    while (!this.isStopping && this.backlogged.has(key) && !this.leasing.has(key)) {
      const slotCount = this.slots.take(receiver);
      if (slotCount === 0) return;
      let leased: LeasedDelivery[] = [];
      this.backlogged.delete(key);
      this.leasing.add(key);
      try {
        leased = await this.outbox.lease(receiver, slotCount);
      } finally {
        this.leasing.delete(key);
        this.slots.free(receiver, slotCount - leased.length);
      }
      if (leased.length === slotCount) this.backlogged.add(key);
      for (const delivery of leased) void this.deliver(receiver, delivery);
    }
  }

  private async deliver(receiver: Receiver, delivery: LeasedDelivery): Promise<void> {
    const sent = this.sender.send(delivery).catch((error: unknown) => {
      log.warn({ deliveryId: delivery.id }, `A webhook will be tried again: ${messageOf(error)}`);
      return undefined;
    });
    this.sending.add(sent);
    const result = await sent;
    this.sending.delete(sent);
    if (result?.error !== null) await sleep(FAILURE_DELAY_MS, undefined, { ref: false });
    this.slots.free(receiver, 1);
    // Yielding lets the tries that were recorded together share one lease query.
    await yieldToEventLoop();
    await this.fill(receiver).catch(() => undefined);
  }
}
