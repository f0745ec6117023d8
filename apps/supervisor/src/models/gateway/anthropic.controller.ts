import { Body, Controller, Post, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { tenantSchema } from '#protocol';
import { Access, type Caller, CallerOf, tenantFor } from '../../access/index.js';
import { toAnthropicBody } from '../../platform/index.js';
import { type JsonObject, requesterOf, TokenCounter } from '../models/index.js';
import { ANTHROPIC_API, type MessagesRequest, messagesSchema } from './anthropic/index.js';
import { sendError } from './errors.js';
import { Gateway } from './gateway.js';
import { RequestPreparer } from './request-preparer.js';

/** The official clients add `beta`. */
const querySchema = z.strictObject({ tenant: tenantSchema.optional(), beta: z.string().optional() });
type AnthropicQuery = z.output<typeof querySchema>;

/** The official tool runner asks for a thread by default. On these details, it goes on without one. */
function refuseThread(reply: FastifyReply): void {
  const message = 'thread: is not supported: nothing is kept at the provider, so send the whole conversation';
  const { type, error } = toAnthropicBody({ status: 400, code: 'invalid_request', message });
  const details = { error_code: 'thread_unsupported_request', unsupported: ['thread'] };
  reply.status(400).send({ type, error: { ...error, details } });
}

/** The engine behind Anthropic's API. Its own clients add `/v1` to ANTHROPIC_BASE_URL, and the AI SDK does not. */
@ApiTags('Anthropic gateway')
@Controller(['anthropic/v1', 'anthropic'])
export class AnthropicController {
  constructor(
    private readonly gateway: Gateway,
    private readonly preparer: RequestPreparer,
    private readonly counter: TokenCounter,
  ) {}

  @Post('messages')
  @Access('submit', { admits: ['attempt'] })
  @ApiOperation({ summary: "Anthropic's Messages API, as a step of the attempt whose token is the key" })
  async create(
    @CallerOf() caller: Caller,
    @Body({ schema: messagesSchema }) request: MessagesRequest,
    @Query({ schema: querySchema }) { tenant }: AnthropicQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    if (request.thread) return refuseThread(reply);
    return this.gateway.serve(ANTHROPIC_API, request, { caller, tenant: tenantFor(caller, tenant), reply });
  }

  @Post('messages/count_tokens')
  @Access('submit', { admits: ['attempt'] })
  @ApiOperation({
    summary: "Count a prompt's tokens, as Anthropic does. For another provider it is an estimate",
  })
  async count(
    @CallerOf() caller: Caller,
    @Body({ schema: messagesSchema }) request: MessagesRequest,
    @Query({ schema: querySchema }) { tenant }: AnthropicQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    if (request.thread) return refuseThread(reply);
    const requester = requesterOf(caller, tenantFor(caller, tenant), reply);
    const { body, headers } = reply.request;
    try {
      const params = await this.preparer.prepare(
        ANTHROPIC_API,
        { request, body: body as JsonObject, headers },
        requester,
      );
      const { tokens, isEstimate } = await this.counter.count(params, requester);
      reply.status(200).send({ input_tokens: tokens, estimated: isEstimate || undefined });
    } catch (error) {
      sendError(reply, error);
    }
  }
}
