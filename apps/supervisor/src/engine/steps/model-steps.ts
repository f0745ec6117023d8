import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { type AttemptRef, Refusal } from '#protocol';
import { attemptHasEnded } from '../../access/index.js';
import { Batcher, Database, Hints, lookUp } from '../../platform/index.js';
import { PayloadCodec } from '../tasks/store/index.js';
import {
  ADD_MODEL_STEPS,
  type Delivery,
  type ModelStepRef,
  type NewModelStep,
  NOTE_DELIVERIES,
  type ReplyPlace,
  type StepRef,
  TAKE_REPLY,
} from './store/index.js';

const SENDING_POLL_MS = 5;

interface TakeRow extends Pick<ReplyPlace, 'taskId' | 'rootId' | 'run' | 'askedAfter' | 'startedAt'> {
  isUndo: boolean;
  /** An equal request has a reply that is on its way, and may yet not arrive. */
  isSending: boolean;
  name: string | null;
  result: Buffer | null;
}

type ResultRow = StepRef & { result: Buffer };

// A reply is as private as its task. A fork has its own copy, under the same name.
const REFERRED = {
  name: 'replies of the gateway that a task refers to',
  text: `
    SELECT found.* FROM unnest($2::uuid[], $3::text[]) given (task_id, name), godmode.tasks own, LATERAL (
      SELECT task_id AS "taskId", name, result FROM godmode.steps
      WHERE task_id = ANY (ARRAY[own.id, given.task_id]) AND name = given.name AND kind = 'model' AND result IS NOT NULL
        AND (task_id = own.id OR EXISTS (
          SELECT FROM godmode.tasks other WHERE other.id = task_id AND other.tenant = own.tenant
            AND (other.root_id = own.root_id OR other.agent = own.agent)
            AND (other.subject IS NULL OR other.subject = own.subject) OFFSET 0))
      LIMIT 1) found
    WHERE own.id = $1`,
};

const WITH_CALLS = {
  name: 'replies of the gateway by their calls',
  text: `
    SELECT key, step.task_id AS "taskId", step.name, result FROM unnest($2::text[]) key, LATERAL (
      SELECT name FROM godmode.model_steps WHERE task_id = $1 AND calls_key = key LIMIT 1) reply
    JOIN godmode.steps step ON step.task_id = $1 AND ${lookUp('step.name', 'reply.name')} WHERE result IS NOT NULL`,
};

/** The steps that hold the gateway's replies. Results go in and come out as JSON text. */
@Injectable()
export class ModelSteps {
  private readonly adding = new Batcher<NewModelStep>(
    (steps) => this.database.runFor(ADD_MODEL_STEPS, steps).then(() => []),
    ({ encrypted }) => encrypted.length,
  );
  private readonly noting = new Batcher<Delivery>((deliveries) =>
    this.database.runFor(NOTE_DELIVERIES, deliveries).then(() => []),
  );

  constructor(
    private readonly database: Database,
    private readonly payloads: PayloadCodec,
    private readonly hints: Hints,
  ) {}

  /** Gives the next recorded reply to the request, which `noteDelivery` must follow, or else the place for a new one. */
  async take(
    { taskId, attempt, requestKey, inside }: AttemptRef & Pick<ReplyPlace, 'requestKey' | 'inside'>,
    signal: AbortSignal,
  ): Promise<(ModelStepRef & { result: string }) | ReplyPlace> {
    for (; ; await sleep(SENDING_POLL_MS)) {
      signal.throwIfAborted();
      const [row] = await this.database.run<TakeRow>(TAKE_REPLY, [taskId, attempt, requestKey, inside]);
      if (!row) throw attemptHasEnded();
      const { name, result, isSending, isUndo, ...place } = row;
      if (name && result) return { ...place, name, result: this.decrypt({ ...place, name, result }) };
      if (isSending && !name) continue;
      if (!isUndo) return { ...place, attempt, requestKey, inside };
      throw new Refusal(
        'invalid_request',
        'The task is being undone, and its record has no reply to this request.',
      );
    }
  }

  /** It is idempotent. `noteDelivery` must follow. */
  async add({ result, ...step }: Omit<NewModelStep, 'encrypted'> & { result: string }): Promise<void> {
    await this.adding.add({
      ...step,
      encrypted: this.payloads.encrypt(step.taskId, `step ${step.name}`, result),
    });
    this.hints.send('tree', step.rootId);
  }

  noteDelivery(delivery: Delivery): Promise<void> {
    return this.noting.add(delivery);
  }

  /** Those of the steps that the task may refer to. */
  async read(taskId: string, steps: StepRef[]): Promise<{ name: string; result: string }[]> {
    if (steps.length === 0) return [];
    const keys = [steps.map((step) => step.taskId), steps.map(({ name }) => name)];
    const rows = await this.database.run<ResultRow>(REFERRED, [taskId, ...keys]);
    return rows.map((row) => ({ name: row.name, result: this.decrypt(row) }));
  }

  /** By `callsKey`. */
  async withCalls(taskId: string, keys: string[]): Promise<Map<string, string>> {
    if (keys.length === 0) return new Map();
    const rows = await this.database.run<ResultRow & { key: string }>(WITH_CALLS, [taskId, keys]);
    return new Map(rows.map((row) => [row.key, this.decrypt(row)]));
  }

  private decrypt({ taskId, name, result }: ResultRow): string {
    return this.payloads.decrypt(taskId, `step ${name}`, result);
  }
}
