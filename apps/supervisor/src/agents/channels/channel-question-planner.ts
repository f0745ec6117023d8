import { Injectable } from '@nestjs/common';
import { askSchema, type Manifest } from '#protocol';
import { parseRequest } from '#validation/parse';
import { assertAllowed } from '../../access/index.js';
import {
  budgetBelow,
  LineageReads,
  makeChildOf,
  QuestionPlanner,
  type TaskRow,
  type WaitDetails,
} from '../../engine/index.js';
import { Catalog, Fleet } from '../../fleet/index.js';
import { channelKey, MessageStore } from './message-store.js';
import { newSubscriberTask } from './new-message.js';
import { Publisher } from './publisher.js';
import { membersAmong } from './subscriptions.js';

/**
 * Plans an `ask`. Its subscriber tasks are the asker's children, and hold no thread, so two agents can ask each other.
 * The step ends as a map does, once they have all ended; enough answers, or the timeout, cancel the rest.
 */
@Injectable()
export class ChannelQuestionPlanner implements QuestionPlanner {
  constructor(
    private readonly publisher: Publisher,
    private readonly messages: MessageStore,
    private readonly lineages: LineageReads,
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
    const { newMessage, recipients } = this.publisher.prepare({ tenant, from, origin }, channel, data);

    const isInCluster = ({ name }: Manifest) => !cluster || this.fleet.placements(name, cluster).length > 0;
    const asked = membersAmong(recipients, state?.members ?? null).filter(isInCluster);
    const newTasks = asked.map((agent, index) => {
      const newTask = newSubscriberTask(newMessage, agent, {});
      newTask.budget = budgetBelow(task.id, origin.budget, agent.budget);
      Object.assign(newTask.task, { priority: task.priority, cluster });
      makeChildOf(newTask, task, step, index);
      return newTask;
    });
    return {
      batch: { chargedTo: origin, newTasks, reused: [] },
      children: newTasks.length,
      wanted: min,
      wakeInMs: timeout,
      onOpened: async (sql) => {
        const seq = (await this.messages.lock(sql, [newMessage])).get(channelKey(newMessage))?.seq ?? 0;
        await this.messages.append(sql, [{ ...newMessage, seq: seq + 1 }]);
      },
    };
  }
}
