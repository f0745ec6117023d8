import { Injectable } from '@nestjs/common';
import type { Task } from '#protocol';
import { type Caller, mayCall, notCallable } from '../../../access/index.js';
import { Lineages, TaskViews } from '../read/index.js';
import { type Answered, Idempotency, type Keyed } from './idempotency.js';
import { assertNoWebhook, budgetOfRoot, clusterBelow } from './origins.js';
import { RootStore } from './root-store.js';
import { type SubmitRequest, TaskFactory } from './task-factory.js';

export interface BatchItem extends SubmitRequest {
  /** Set when its idempotency key comes from its batch's, which must not serve a longer or shorter batch. */
  batchSize?: number;
}

export interface Submitted {
  task: Task;
  /** It was made by an earlier request with the same idempotency key. */
  replayed: boolean;
}

function keyOf(order: BatchItem): Keyed | undefined {
  const { tenant, idempotencyKey: key, place, input = {} } = order;
  return key ? { tenant, key, place, content: { ...order, input, place: undefined } } : undefined;
}

/** Accepts tasks, all or none. Once it has answered, they are in Postgres. */
@Injectable()
export class Submitter {
  constructor(
    private readonly factory: TaskFactory,
    private readonly idempotency: Idempotency,
    private readonly lineages: Lineages,
    private readonly store: RootStore,
    private readonly views: TaskViews,
  ) {}

  /** Without a `caller` it is the supervisor's own doing, and any agent may be called. */
  async submit(
    given: BatchItem[],
    traceparent: string | undefined,
    caller: Pick<Caller, 'attempt' | 'agents'> = {},
  ): Promise<Submitted[]> {
    const origin = caller.attempt && (await this.lineages.of(caller.attempt.taskId));
    if (origin) given.forEach(assertNoWebhook);
    const orders = origin
      ? given.map((order) => ({ ...order, cluster: clusterBelow(origin, order.cluster, order.place) }))
      : given;

    const created = new Map<string, Task>();
    const answers = await this.idempotency.once(orders, keyOf, async (unanswered) => {
      const drafted = await this.factory.create(
        unanswered.map(({ request }) => request),
        traceparent,
        caller.agents,
      );
      const roots = drafted.map(([{ budget }, draft], index) => {
        draft.idempotency = unanswered[index]?.idempotency;
        if (origin) {
          draft.budget = budgetOfRoot(budget, origin);
          draft.task.subject ??= origin.subject;
        }
        return draft;
      });
      // This saves a read. It comes before they have jobs, so that none is counted as filling the slot that it waits for.
      const onStored = (createdAt: Date) => {
        for (const [{ input = {} }, { task, delayMs }] of drafted) {
          created.set(task.id, this.views.ofNew(Object.assign(task, { createdAt }), input, delayMs));
        }
      };
      await this.store.add({ roots, origin, onStored });
      return roots.map(({ task }) => task.id);
    });

    return Promise.all(
      orders.map(async ({ tenant, place }, index) => {
        const { id, replayed } = answers[index] as Answered;
        const task = created.get(id) ?? (await this.views.read(id, tenant));
        // A repeat is not routed, and the first request may have come with a wider key.
        if (!mayCall(caller, task.agent)) throw notCallable(task.agent, place);
        return { task, replayed };
      }),
    );
  }
}
