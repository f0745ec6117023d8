import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import stringify from 'safe-stable-stringify';
import type { AttemptRef, ChatReply, Message, ToolCall } from '#protocol';
import { log } from '#telemetry';
import { type ModelStepRef, ModelSteps, type ReplyPlace } from '../../engine/index.js';
import { Codec, isUnavailable } from '../../platform/index.js';
import { type JsonObject, type ModelReply, type NativeApi, parseBody } from '../models/index.js';
import type { ReplyId } from './reply-id.js';
import { typeOfItem } from './responses/items.js';
import { OPENAI_HINTS } from './schemas.js';

/** A client may change these from run to run, and they do not change the answer. */
const UNMATCHED = [...OPENAI_HINTS, 'client_metadata', 'stream', 'stream_options'];
const KEY_CHARS = 22;
const OUTAGE_RETRY_MS = 250;

/** Codex gives each item a random id. Only a reference's says anything. */
const withoutId = (item: JsonObject) =>
  typeOfItem(item) === 'item_reference' ? item : { ...item, id: undefined };

/** The result of a gateway call's step. `whole` is the reply in the format of its caller's API. */
export interface StoredReply extends ChatReply {
  whole: JsonObject;
}

/** The step of the caller's own that a call is made inside, and which try of it that is. */
export interface OuterStep {
  name: string;
  tries: number;
}

export interface Asker extends AttemptRef {
  tenant: string;
  signal: AbortSignal;
}

/** Stores each reply of the gateway as a step, and finds it again. Its keys are the tenant's, so that a fork's match too. */
@Injectable()
export class ReplySteps {
  constructor(
    private readonly steps: ModelSteps,
    private readonly codec: Codec,
  ) {}

  keyOf(tenant: string, api: NativeApi, body: JsonObject, outer: OuterStep | undefined): string {
    const matched = Object.fromEntries(Object.entries(body).filter(([name]) => !UNMATCHED.includes(name)));
    if (api === 'responses' && Array.isArray(body.input))
      matched.input = (body.input as JsonObject[]).map(withoutId);
    return this.hash(tenant, [api, outer, matched]);
  }

  /** Takes the next reply to this request that the attempt has not been given. */
  async take(
    asker: Asker,
    requestKey: string,
    outer: OuterStep | undefined,
  ): Promise<{ step: ModelStepRef; whole: JsonObject } | ReplyPlace> {
    const taken = await this.steps.take({ ...asker, requestKey, inside: outer?.name }, asker.signal);
    return 'result' in taken
      ? { step: taken, whole: (JSON.parse(taken.result) as StoredReply).whole }
      : taken;
  }

  /** It never rejects. A reply that has been paid for outlasts an outage, as long as its caller waits for it. */
  async add(
    asker: Asker,
    place: ReplyPlace,
    name: string,
    reply: ModelReply,
    whole: JsonObject,
  ): Promise<void> {
    const result = JSON.stringify({ ...reply, native: undefined, whole });
    const hasState = !reply.native && (reply.providerState ?? reply.reasoning) !== undefined;
    const callsKey = hasState ? this.callsKeyOf(asker.tenant, reply.toolCalls) : undefined;
    await this.despiteOutage(asker, () => this.steps.add({ ...place, name, result, callsKey }));
  }

  /** A reply that did not reach its caller goes to the next equal request. It never rejects. */
  async noteDelivery(asker: Asker, step: ModelStepRef, isDelivered: boolean): Promise<void> {
    await this.despiteOutage({ ...asker, signal: AbortSignal.timeout(60_000) }, () =>
      this.steps.noteDelivery({ ...step, isDelivered }),
    );
  }

  /** By the name of their steps, those that the task may refer to. */
  async read(taskId: string | undefined, ids: ReplyId[]): Promise<Map<string | undefined, StoredReply>> {
    const wanted = new Map(ids.map((id) => [id.step, { taskId: id.taskId, name: id.step }]));
    const results = taskId ? await this.steps.read(taskId, [...wanted.values()]) : [];
    return new Map(results.map(({ name, result }) => [name, JSON.parse(result) as StoredReply]));
  }

  /** Many providers want a call's reasoning or signature back with its result, and a client of another API keeps neither. */
  async withStates({ taskId, tenant }: Asker, messages: Message[]): Promise<Message[]> {
    const keys = messages.map((message) =>
      message.role === 'assistant' ? this.callsKeyOf(tenant, message.toolCalls ?? []) : undefined,
    );
    const results = await this.steps.withCalls(
      taskId,
      keys.filter((key) => key !== undefined),
    );
    return messages.map((message, index) => {
      const result = results.get(keys[index] ?? '');
      if (!result) return message;
      const { reasoning, providerState } = JSON.parse(result) as StoredReply;
      return { ...message, reasoning, providerState };
    });
  }

  private callsKeyOf(tenant: string, calls: ToolCall[]): string | undefined {
    const parsed = calls.map((call) => [call.id, call.name, parseBody(call.arguments || '{}')]);
    return calls.length > 0 ? this.hash(tenant, parsed) : undefined;
  }

  private hash(tenant: string, value: unknown[]): string {
    return this.codec.sign(`gateway ${tenant}`, stringify(value)).slice(0, KEY_CHARS);
  }

  private async despiteOutage({ taskId, signal }: Asker, write: () => Promise<void>): Promise<void> {
    for (;;) {
      try {
        return await write();
      } catch (error) {
        if (!isUnavailable(error) || signal.aborted)
          return log.error({ err: error, taskId }, "The step of a gateway's reply could not be written");
        await sleep(OUTAGE_RETRY_MS, undefined, { ref: false });
      }
    }
  }
}
