import { Injectable } from '@nestjs/common';
import {
  type AllocationRequests,
  type Manifest,
  type AllocationReply,
  allocationRepliesSchema,
} from '#protocol';
import { newRootTask, EndWatchers, TaskViews, TreeTransactions } from '../../engine/index.js';

/** How long a bidder or a leader has, its wait for a slot included. The submit waits meanwhile. */
export const PATIENCE_MS = 2000;
const HIGHEST_PRIORITY = 10;

export interface Setting {
  tenant: string;
  cluster: string | undefined;
  parentSpan: string | undefined;
}

/** Why an agent gave no opinions at all. */
export type Silence = 'did not answer in time' | 'failed';

/** Asks an agent's `bid` or `lead`, as a task. Neither gets a `ctx`, so they can spend nothing. */
@Injectable()
export class Consultations {
  constructor(
    private readonly trees: TreeTransactions,
    private readonly ends: EndWatchers,
    private readonly views: TaskViews,
  ) {}

  async ask(
    agent: Manifest,
    handler: 'bid' | 'lead',
    input: AllocationRequests,
    setting: Setting,
  ): Promise<AllocationReply[] | Silence> {
    const { tenant, cluster, parentSpan } = setting;
    const order = {
      tenant,
      cluster,
      input,
      // A leader decides one matter at a time, on however many workers it runs.
      thread: handler === 'lead' ? `lead ${cluster ?? ''}` : undefined,
      priority: HIGHEST_PRIORITY,
      deadline: PATIENCE_MS,
      retry: { attempts: 1 },
      place: '',
    };
    const draft = newRootTask(order, agent, `"${agent.name}" is asked to ${handler}.`, parentSpan);
    draft.task.handler = handler;

    const watch = this.ends.watch(draft.task.id);
    try {
      await this.trees.run((change) => change.insert([draft]));
      await watch.next(PATIENCE_MS);
    } finally {
      watch.close();
    }
    const { state, output, error } = await this.views.read(draft.task.id, tenant);
    if (state === 'succeeded') return allocationRepliesSchema.safeParse(output).data ?? 'failed';
    return error && error.code !== 'deadline' ? 'failed' : 'did not answer in time';
  }
}
