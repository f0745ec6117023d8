import { setTimeout as sleep } from 'node:timers/promises';

const LIMIT = { key: 'scarce', max: 2 };

/** The output of each task of a tree, by its key. */
function outputsOf(key, numbers, signalled) {
  const leaves = numbers.map((number) => number * 2);
  return {
    [key]: { leaves, called: signalled * 2 },
    [`${key}/called`]: signalled * 2,
    ...Object.fromEntries(leaves.map((output, index) => [`${key}/${index}`, output])),
  };
}

/** The task may have ended first, or the answer to an earlier try may have been lost. */
function unlessEnded(error) {
  if (error.code !== 'conflict') throw error;
}

/** Submits trees, follows, signals and cancels them, and keeps what it was told. */
export class User {
  /** The acknowledged trees, in the order of submission. */
  orders = [];

  constructor(
    private readonly name,
    private readonly client,
    private readonly dice,
    private readonly ledger,
  ) {}

  /** It waits for its trees before it submits more, so the load suits the machine. */
  async work(isOver, { thread, atOnce }) {
    while (!isOver()) {
      const tending = [];
      for (let count = 0; count < atOnce; count++) {
        const plan = this.planTree();
        const order = await this.submit(plan, thread);
        const tended = Promise.all([this.follow(order), this.signal(order, plan), this.cancel(order, plan)]);
        // It is awaited below, but may fail before then.
        tended.catch(() => {});
        tending.push(tended);
      }
      await Promise.all(tending);
    }
  }

  private planTree() {
    const { dice } = this;
    return {
      numbers: Array.from({ length: dice.between(1, 5) }, () => dice.between(1, 1000)),
      workMs: dice.between(0, 200),
      napMs: dice.between(0, 800),
      signalled: dice.between(1, 1000),
      signalAfterMs: dice.between(0, 2500),
      cancelAfterMs: dice.between(1, 6) === 1 ? dice.between(0, 2000) : undefined,
    };
  }

  private async submit({ numbers, workMs, napMs, signalled }, thread) {
    const key = `${this.name}-${this.orders.length}`;
    const input = { ledger: this.ledger, key, numbers, workMs, napMs, limit: LIMIT };
    const { id } = await this.client.submit({ agent: 'trunk', input, thread, retry: { attempts: 1 } });
    const order = { id, thread, outputs: outputsOf(key, numbers, signalled), state: 'succeeded', live: [] };
    this.orders.push(order);
    return order;
  }

  private async follow({ id, live }) {
    for await (const event of this.client.events(id)) live.push(event);
  }

  private async signal({ id }, { signalled, signalAfterMs }) {
    await sleep(signalAfterMs);
    await this.client.signal(id, 'go', signalled).catch(unlessEnded);
  }

  private async cancel(order, { cancelAfterMs }) {
    if (cancelAfterMs === undefined) return;
    await sleep(cancelAfterMs);
    const answer = await this.client.cancel(order.id).catch(unlessEnded);
    if (answer?.state === 'cancelled') order.state = 'cancelled';
  }
}
