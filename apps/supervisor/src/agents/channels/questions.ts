import { Injectable } from '@nestjs/common';
import { askSchema, type Manifest } from '#protocol';
import { parseRequest } from '#validation/parse';
import { assertAllowed } from '../../access/index.js';
import {
  makeChildOf,
  budgetBelow,
  Lineages,
  QuestionPlanner,
  type TaskRow,
  type WaitDetails,
} from '../../engine/index.js';
import { Catalog, Fleet } from '../../fleet/index.js';
import { keyOf, MessageStore } from './message-store.js';
import { deliveryOf } from './post.js';
import { Publisher } from './publisher.js';
import { membersAmong } from './subscriptions.js';

/**
 * Plans an `ask`. Its deliveries are the asker's children, and hold no thread, so two agents can ask each other. The
 * step ends as a map does, once they have all ended; enough answers, or the timeout, cancel the rest.
 */
@Injectable()
export class Questions implements QuestionPlanner {
  constructor(
    private readonly publisher: Publisher,
    private readonly messages: MessageStore,
    private readonly lineages: Lineages,
    private readonly catalog: Catalog,
    private readonly fleet: Fleet,
  ) {}

  async plan(task: TaskRow, step: string, request: unknown): Promise<WaitDetails> {
    const { channel, data, timeout, min } = parseRequest(askSchema, request);
    const { tenant, cluster, agent: from } = task;
    assertAllowed(this.catalog.get(from)?.manifest ?? {}, 'channels', channel);
    const [origin, [state]] = await Promise.all([
      this.lineages.of(task.id),
      this.messages.statesOf([{ tenant, channel }]),
    ]);
    const { post, recipients } = this.publisher.prepare({ tenant, from, origin }, channel, data);

    const isInReach = ({ name }: Manifest) => !cluster || this.fleet.placements(name, cluster).length > 0;
    const asked = membersAmong(recipients, state?.members ?? null).filter(isInReach);
    const drafts = asked.map((agent, index) => {
      const draft = deliveryOf(post, agent, {});
      draft.budget = budgetBelow(task.id, origin.budget, undefined);
      Object.assign(draft.task, { priority: task.priority, cluster });
      makeChildOf(draft, task, step, index);
      return draft;
    });
    return {
      batch: { spender: origin, drafts, reused: new Map() },
      children: drafts.length,
      wanted: min,
      wakeInMs: timeout,
      onOpened: async (sql) => {
        const seq = (await this.messages.lock(sql, [post])).get(keyOf(post))?.seq ?? 0;
        await this.messages.append(sql, [{ ...post, seq: seq + 1 }]);
      },
    };
  }
}
