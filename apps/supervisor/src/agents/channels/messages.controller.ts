import { Body, Controller, Get, HttpCode, Param, Post, Query, Req, Res } from '@nestjs/common';
import { ApiHeader, ApiProduces, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import {
  type ChannelMessage,
  channelMessageSchema,
  channelNameSchema,
  messageCursorSchema,
  type MessageQuery,
  messageQuerySchema,
  openChannelSchema,
  pageOf,
  type PublishRequest,
  publishSchema,
  Refusal,
} from '#protocol';
import { parseRequest } from '#validation/parse';
import {
  Access,
  assertAllowed,
  type Caller,
  CallerOf,
  mayCall,
  notCallable,
  Tenant,
  tenantFor,
} from '../../access/index.js';
import { heartbeatsUntil, IDEMPOTENCY_KEY, streamTo } from '../../engine/index.js';
import { DocumentedResponse, headerOf, type Watch } from '../../platform/index.js';
import { ChannelWatchers } from './channel-watchers.js';
import { channelKey, type ChannelRef, MessageStore } from './message-store.js';
import { Publisher } from './publisher.js';
import { SenderResolver } from './sender-resolver.js';

const STREAM_PAGE = 200;
const resumeSchema = z.object({ 'Last-Event-ID': messageCursorSchema.optional() });

const format = (message: ChannelMessage) =>
  `id: ${message.seq}\nevent: message\ndata: ${JSON.stringify(message)}\n\n`;

@ApiTags('Channels')
@Controller('v1')
export class MessagesController {
  constructor(
    private readonly publisher: Publisher,
    private readonly senderResolver: SenderResolver,
    private readonly messages: MessageStore,
    private readonly watchers: ChannelWatchers,
  ) {}

  @Post('channels/:channel/messages')
  @HttpCode(202)
  @Access('submit', { admits: ['attempt'] })
  @DocumentedResponse('Publish a message; each subscribed agent gets it as a task', channelMessageSchema, 202)
  @ApiHeader(IDEMPOTENCY_KEY)
  async publish(
    @CallerOf() caller: Caller,
    @Param('channel', { schema: openChannelSchema }) channel: string,
    @Body({ schema: publishSchema }) body: PublishRequest,
    @Tenant() tenant: string,
    @Req() request: FastifyRequest,
  ): Promise<ChannelMessage> {
    assertAllowed(caller, 'channels', channel);
    const sender = await this.senderResolver.of(caller, tenantFor(caller, body.tenant ?? tenant), request);
    return this.publisher.publish({ ...sender, subject: body.subject }, channel, body.data);
  }

  @Post('agents/:name/messages')
  @HttpCode(202)
  @Access('submit', { admits: ['attempt', 'agents'] })
  @DocumentedResponse('Send a message to one agent', channelMessageSchema, 202)
  @ApiHeader(IDEMPOTENCY_KEY)
  async send(
    @CallerOf() caller: Caller,
    @Param('name') agent: string,
    @Body({ schema: publishSchema }) body: PublishRequest,
    @Tenant() tenant: string,
    @Req() request: FastifyRequest,
  ): Promise<ChannelMessage> {
    if (!mayCall(caller, agent)) throw notCallable(agent);
    const sender = await this.senderResolver.of(caller, tenantFor(caller, body.tenant ?? tenant), request);
    return this.publisher.send({ ...sender, subject: body.subject }, agent, body.data);
  }

  @Get('channels/:channel/messages')
  @Access('read', { admits: ['attempt'] })
  @DocumentedResponse("List a channel's messages, oldest first, or follow it", pageOf(channelMessageSchema))
  @ApiProduces('application/json', 'text/event-stream')
  async read(
    @CallerOf() caller: Caller,
    @Param('channel', { schema: channelNameSchema }) channel: string,
    @Query({ schema: messageQuerySchema }) query: MessageQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    assertAllowed(caller, 'channels', channel);
    const { request } = reply;
    const ref = { tenant: tenantFor(caller, query.tenant), channel };
    if (!(query.follow ?? headerOf(request, 'accept')?.includes('text/event-stream'))) {
      reply.send(await this.messages.after(ref, query.cursor ?? 0, query.limit));
      return;
    }

    const resume = parseRequest(resumeSchema, { 'Last-Event-ID': headerOf(request, 'last-event-id') });
    const cursor = resume['Last-Event-ID'] ?? query.cursor ?? 0;
    const head = await this.headOf(ref);
    if (cursor > head)
      throw new Refusal('invalid_request', `cursor: the latest message is ${head}, not ${cursor}`);
    const watch = this.watchers.watch(channelKey(ref));
    await streamTo(reply, watch, this.follow(ref, cursor, watch));
  }

  private async headOf(channel: ChannelRef): Promise<number> {
    const [state] = await this.messages.statesOf([channel]);
    return state?.seq ?? 0;
  }

  private async *follow(channel: ChannelRef, start: number, watch: Watch): AsyncGenerator<string> {
    for (let cursor = start; !watch.closed;) {
      const { items, next } = await this.messages.after(channel, cursor, STREAM_PAGE);
      if (items.length > 0) yield items.map(format).join('');
      // The channel was deleted, and counts from 1 again. Carrying on would silently skip its new messages.
      else if (cursor > (await this.headOf(channel))) return;
      cursor = items.at(-1)?.seq ?? cursor;
      if (!next) yield* heartbeatsUntil(watch);
    }
  }
}
