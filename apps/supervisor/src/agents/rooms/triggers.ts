import { Injectable } from '@nestjs/common';
import { Refusal, roomChannel, type RoomMessage, type Trigger } from '#protocol';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { TaskFactory, Lineages, type SubmitRequest, Submitter } from '../../engine/index.js';
import { Publisher } from '../channels/index.js';
import { type StoredLine, toMessage } from './history.js';
import type { RoomRef, StoredRoom } from './room.js';
import { fold, wordsIn } from './words.js';

type Task = NonNullable<Trigger['task']>;

const SAMPLE: RoomMessage = {
  id: '019b5584-7c2e-7a10-8c4f-3d2a9e6b1f00',
  room: 'sample',
  seq: 1,
  role: 'user',
  sender: 'Ada',
  agent: null,
  content: 'Hello',
  clientId: null,
  createdAt: new Date(0).toISOString(),
};

function orderOf({ tenant, name }: RoomRef, task: Task, message: RoomMessage, place = ''): SubmitRequest {
  const { input = {} } = task;
  if (typeof input !== 'object' || input === null || Array.isArray(input)) {
    throw new Refusal('invalid_request', `${place}input: must be an object, since it gains \`message\``);
  }
  return { ...task, tenant, place, input: { ...input, message }, labels: { ...task.labels, room: name } };
}

function isFrom({ sender, agent }: StoredLine, wanted: string | undefined): boolean {
  return wanted === undefined || wanted === agent || fold(wanted) === fold(sender);
}

/** The message and the trigger make the idempotency key, so replicas that race, or one that dies, still fire it once. */
@Injectable()
export class Triggers {
  constructor(
    private readonly factory: TaskFactory,
    private readonly submitter: Submitter,
    private readonly publisher: Publisher,
    private readonly lineages: Lineages,
  ) {}

  async check(room: RoomRef, triggers: Trigger[]): Promise<void> {
    for (const [index, { task }] of triggers.entries()) {
      if (task) await this.factory.check(orderOf(room, task, SAMPLE, `triggers[${index}].task.`));
    }
  }

  /** Only an outage is thrown, so that a trigger that cannot fire does not hold its room up. */
  async fireFor(room: StoredRoom, line: StoredLine): Promise<void> {
    const holds = wordsIn(line.content);
    for (const [index, trigger] of room.settings.triggers.entries()) {
      if (!isFrom(line, trigger.sender) || !trigger.words.some(holds)) continue;
      try {
        await this.fire(room, trigger, line, `trigger ${index} ${line.id}`);
      } catch (error) {
        const code = error instanceof Refusal ? error.code : undefined;
        if (code === 'unavailable') throw error;
        // It has fired already, before the room was edited.
        if (code === 'idempotency_mismatch') continue;
        const fields = { room: room.name, tenant: room.tenant, trigger: index, code };
        log.warn(fields, `A room's trigger did not fire: ${code ?? messageOf(error)}`);
      }
    }
  }

  /** What an agent's line sets off stays under that agent's budgets, so a loop ends at their depth. */
  private async fire(room: RoomRef, trigger: Trigger, line: StoredLine, idempotencyKey: string) {
    const { task, publish } = trigger;
    const { taskId, subject = task?.subject } = line;
    const message = toMessage(line);
    if (task) {
      const order = { ...orderOf(room, task, message), subject, idempotencyKey };
      await this.submitter.submit([order], undefined, {
        attempt: taskId ? { taskId, attempt: 0 } : undefined,
      });
    } else if (publish) {
      const origin = taskId ? await this.lineages.of(taskId) : undefined;
      const sender = { tenant: room.tenant, from: roomChannel(room.name), origin, subject, idempotencyKey };
      await this.publisher.publish(sender, publish, message);
    }
  }
}
