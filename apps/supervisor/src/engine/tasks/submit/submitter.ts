import { Injectable } from '@nestjs/common';
import type { Task } from '#protocol';
import { type Caller, mayCall, notCallable } from '../../../access/index.js';
import { isDuplicate } from '../../../platform/index.js';
import { type Lineage, Lineages, TaskReads, TaskViews } from '../read/index.js';
import { Aftermath, Changes, TaskWrites, Trees } from '../state/index.js';
import type { NewTask } from '../store/index.js';
import { Backlog } from './backlog.js';
import { Drafter, type Order } from './drafter.js';
import { Idempotency, mismatch } from './idempotency.js';
import { assertNoWebhook, budgetOfRoot, clusterBelow, countRoots } from './origins.js';

export interface SubmitOrder extends Order {
  /** Set when its idempotency key comes from its batch's, which must not serve a longer or shorter batch. */
  batchSize?: number;
}

export interface Submitted {
  task: Task;
  /** It was made by an earlier request with the same idempotency key. */
  replayed: boolean;
}

/** The task that an order leads to. Orders with the same key share one, and it has no id until it is made. */
interface Target {
  order: SubmitOrder;
  id?: string;
  fingerprint?: string;
}

/** Accepts tasks, all or none. Once it has answered, they are in Postgres. */
@Injectable()
export class Submitter {
  constructor(
    private readonly drafter: Drafter,
    private readonly backlog: Backlog,
    private readonly idempotency: Idempotency,
    private readonly lineages: Lineages,
    private readonly reads: TaskReads,
    private readonly writes: TaskWrites,
    private readonly trees: Trees,
    private readonly aftermath: Aftermath,
    private readonly views: TaskViews,
  ) {}

  /** Without a `caller` it is the supervisor's own doing, and any agent may be called. */
  async submit(
    orders: SubmitOrder[],
    traceparent: string | undefined,
    caller: Pick<Caller, 'attempt' | 'agents'> = {},
  ): Promise<Submitted[]> {
    const origin = caller.attempt && (await this.lineages.of(caller.attempt.taskId));
    if (origin) orders.forEach(assertNoWebhook);
    const targets = await this.identify(
      origin
        ? orders.map((order) => ({ ...order, cluster: clusterBelow(origin, order.cluster, order.place) }))
        : orders,
    );
    const fresh = new Set(targets.filter(({ id }) => !id));
    let created: Map<string, Task>;
    try {
      created = await this.store(await this.draft([...fresh], traceparent, caller.agents), origin);
    } catch (error) {
      // Another request took one of the keys meanwhile. Looking again finds its task.
      if (isDuplicate(error)) return this.submit(orders, traceparent, caller);
      throw error;
    }
    return Promise.all(
      targets.map(async (target) => {
        const { id = '', order } = target;
        const task = created.get(id) ?? (await this.views.read(id, order.tenant));
        // A repeat is not routed, and the first request may have come with a wider key.
        if (!mayCall(caller, task.agent)) throw notCallable(task.agent, order.place);
        return { task, replayed: !fresh.has(target) };
      }),
    );
  }

  private async identify(orders: SubmitOrder[]): Promise<Target[]> {
    const stored = await Promise.all(
      orders.map(async ({ tenant, idempotencyKey: key }) =>
        key ? this.reads.usedKey({ tenant, key }) : undefined,
      ),
    );
    const byKey = new Map<string, Target>();

    return orders.map((order, index) => {
      const { tenant, idempotencyKey: key, place, input = {} } = order;
      if (!key) return { order };
      const fingerprint = this.idempotency.fingerprintOf({ ...order, input, place: undefined });
      const { taskId: id, fingerprint: earlier = fingerprint } = stored[index] ?? {};
      const target = byKey.get(`${tenant}\0${key}`) ?? { order, id, fingerprint: earlier };
      if (target.fingerprint !== fingerprint) throw mismatch(key, place);
      byKey.set(`${tenant}\0${key}`, target);
      return target;
    });
  }

  private async draft(
    targets: Target[],
    traceparent: string | undefined,
    among?: string[],
  ): Promise<[Order, NewTask][]> {
    const drafted = await this.drafter.draft(
      targets.map(({ order }) => order),
      traceparent,
      among,
    );
    const counts = new Map<string, number>();
    for (const [index, [{ tenant, idempotencyKey: key }, draft]] of drafted.entries()) {
      const target = targets[index] as Target;
      target.id = draft.task.id;
      if (key && target.fingerprint) draft.idempotency = { key, fingerprint: target.fingerprint };
      counts.set(tenant, (counts.get(tenant) ?? 0) + 1);
    }
    for (const [tenant, count] of counts) await this.backlog.admit(tenant, count);
    return drafted;
  }

  /** Gives the views that it can make without a read. */
  private async store(drafted: [Order, NewTask][], origin: Lineage | undefined): Promise<Map<string, Task>> {
    const drafts = drafted.map(([, draft]) => draft);
    if (origin) {
      for (const [{ budget }, draft] of drafted) {
        draft.budget = budgetOfRoot(budget, origin);
        draft.task.subject ??= origin.subject;
      }
    }
    if (origin || drafts.some(({ task }) => task.gates)) {
      await this.trees.change(async (change) => {
        await countRoots(change.sql, origin, drafts.length);
        await change.insert(drafts);
      });
      return new Map();
    }

    const createdAt = await this.writes.insert(drafts);
    if (!createdAt) return new Map();
    // Described before they are delivered, so that none is counted as filling the slot that it waits for.
    const views = drafted.map(([{ input = {} }, { task, delayMs }]) =>
      this.views.ofNew(Object.assign(task, { createdAt }), input, delayMs),
    );
    const changes = new Changes();
    changes.created = drafts;
    changes.ready = drafts.map(({ task, delayMs }) => ({ task, dueInMs: delayMs }));
    await this.aftermath.follow(changes);
    return new Map(views.map((view) => [view.id, view]));
  }
}
