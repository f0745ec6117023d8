import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { type ChatReply, Refusal, stepNameSchema } from '#protocol';
import { STEP_HEADER, TRY_HEADER } from '#protocol/gateway';
import type { Caller } from '../../access/index.js';
import type { ReplyPlace } from '../../engine/index.js';
import { headerOf } from '../../platform/index.js';
import {
  ChatService,
  type JsonObject,
  type ModelReply,
  type ReplyDelta,
  type Requester,
  requesterOf,
} from '../models/index.js';
import type { GatewayApi, GatewayCall, GatewayRequest, ReplyWriter } from './api.js';
import { AttemptFailer } from './attempt-failer.js';
import { cutOff } from './errors.js';
import { ReplyId } from './reply-id.js';
import { ReplySender } from './reply-sender.js';
import { type Asker, type OuterStep, ReplySteps } from './reply-steps.js';
import { RequestPreparer } from './request-preparer.js';

/** One request to the gateway, from its arrival to its answer. */
interface Exchange<Request extends GatewayRequest> {
  api: GatewayApi<Request>;
  call: GatewayCall<Request>;
  requester: Requester;
  sender: ReplySender;
}

function outerStepOf(request: FastifyRequest): OuterStep | undefined {
  const header = headerOf(request, STEP_HEADER);
  if (header === undefined) return undefined;
  const name = stepNameSchema.safeParse(new URLSearchParams(`name=${header}`).get('name')).data;
  if (!name) throw Refusal.of('invalid_request', [{ path: STEP_HEADER, message: "must be a step's name" }]);
  return { name, tries: Number(headerOf(request, TRY_HEADER) ?? 1) };
}

/** A reply that was not streamed, as if it had been. */
function deltasOf({ reasoning, text, toolCalls }: ChatReply): ReplyDelta[] {
  return [
    ...(reasoning ? [{ type: 'reasoning', text: reasoning } as const] : []),
    ...(text ? [{ type: 'text', text } as const] : []),
    ...toolCalls.flatMap(({ id, name, arguments: json }): ReplyDelta[] => [
      { type: 'call', id, name },
      { type: 'arguments', text: json },
    ]),
  ];
}

/** Answers a request in any of the three APIs: from its task's record if that has the reply, and otherwise from a model. */
@Injectable()
export class Gateway {
  constructor(
    private readonly preparer: RequestPreparer,
    private readonly chats: ChatService,
    private readonly steps: ReplySteps,
    private readonly failer: AttemptFailer,
  ) {}

  async serve<Request extends GatewayRequest>(
    api: GatewayApi<Request>,
    request: Request,
    { caller, tenant, reply }: { caller: Caller; tenant: string; reply: FastifyReply },
  ): Promise<void> {
    const requester = { ...requesterOf(caller, tenant, reply), waitsForBudget: true };
    const { body, headers } = reply.request;
    const call = { request, body: body as JsonObject, headers, taskId: requester.taskId };
    const exchange = { api, call, requester, sender: new ReplySender(reply, api, request.stream === true) };
    try {
      if (!caller.attempt) await this.askModel(exchange);
      else
        await this.serveAttempt(
          exchange,
          { ...caller.attempt, tenant, signal: requester.signal },
          outerStepOf(reply.request),
        );
    } catch (error) {
      await this.failer.afterError(reply.request, error, reply.raw.headersSent);
      exchange.sender.fail(error);
    }
  }

  private async serveAttempt<Request extends GatewayRequest>(
    exchange: Exchange<Request>,
    asker: Asker,
    outer: OuterStep | undefined,
  ): Promise<void> {
    const { api, call, sender } = exchange;
    const taken = await this.steps.take(
      asker,
      this.steps.keyOf(asker.tenant, api.name, call.body, outer),
      outer,
    );
    if (!('whole' in taken)) return this.askModel(exchange, { asker, place: taken });
    const { step, whole } = taken;
    await this.steps.noteDelivery(
      asker,
      step,
      await sender.finish(whole, () => api.eventsOf(whole, call.request)),
    );
  }

  private async askModel<Request extends GatewayRequest>(
    { api, call, requester, sender }: Exchange<Request>,
    recording?: { asker: Asker; place: ReplyPlace },
  ): Promise<void> {
    const params = await this.preparer.prepare(api, call, requester);
    if (recording) params.messages = await this.steps.withStates(recording.asker, params.messages);
    const id = ReplyId.create(call.taskId);
    const writer = api.writer(call, id);
    let ending!: ReturnType<ReplyWriter['end']>;
    const cutOffIn = (reply: ModelReply) => recording && cutOff(reply, params.maxTokens);
    const onReply = async (reply: ModelReply) => {
      if (cutOffIn(reply)) return;
      if (!params.stream && !reply.native) for (const delta of deltasOf(reply)) writer.add(delta);
      ending = writer.end(reply);
      if (recording) await this.steps.add(recording.asker, recording.place, id.step, reply, ending.whole);
    };
    const reply = await this.chats.reply(
      params,
      { ...requester, step: id.step },
      { onDelta: (delta) => sender.send(writer.add(delta)), onReply },
    );

    const fault = cutOffIn(reply);
    if (fault) throw fault;

    const isDelivered = await sender.finish(ending.whole, () => ending.events);
    if (recording)
      await this.steps.noteDelivery(recording.asker, { ...recording.place, name: id.step }, isDelivered);
  }
}
