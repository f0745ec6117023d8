import { Body, Controller, Get, Param, Post, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Access, type Caller, CallerOf, Tenant } from '../../access/index.js';
import type { ModelConfig } from '../../config/index.js';
import { Embedder, ModelCatalog, requesterOf } from '../models/index.js';
import { AttemptFailer } from './attempt-failer.js';
import { CHAT_API, type CompletionRequest, completionSchema } from './chat/index.js';
import { type EmbeddingsRequest, embeddingsSchema, toEmbeddings } from './embeddings.js';
import { sendError } from './errors.js';
import { Gateway } from './gateway.js';
import { RequestPreparer } from './request-preparer.js';
import { ResponsesApi, type ResponsesRequest, responsesSchema } from './responses/index.js';

const describe = ({ name, provider }: ModelConfig, id = name) => ({
  id,
  object: 'model',
  created: 0,
  owned_by: provider.name,
});

/** The engine behind OpenAI's APIs, for programs that know nothing of God Mode. */
@ApiTags('OpenAI gateway')
@Controller('openai/v1')
export class OpenAiController {
  constructor(
    private readonly catalog: ModelCatalog,
    private readonly gateway: Gateway,
    private readonly preparer: RequestPreparer,
    private readonly responses: ResponsesApi,
    private readonly embedder: Embedder,
    private readonly failer: AttemptFailer,
  ) {}

  @Get('models')
  @Access('read', { admits: ['attempt'] })
  @ApiOperation({ summary: 'List the models, as OpenAI does', operationId: 'GatewayController_models' })
  models(): object {
    return { object: 'list', data: this.catalog.all().map((model) => describe(model)) };
  }

  @Get('models/:id')
  @Access('read', { admits: ['attempt'] })
  @ApiOperation({ summary: 'Describe a model, as OpenAI does' })
  model(@Param('id') id: string, @Res() reply: FastifyReply): void {
    const embedding =
      id.startsWith('text-embedding-') ||
      this.catalog.all().some((each) => each.name === id && each.type !== 'chat');
    const type = embedding ? 'embedding' : 'chat';
    try {
      const [model] = this.catalog.choicesFor(type, this.preparer.nameFor(type, id)) as [ModelConfig];
      reply.send(describe(model, id));
    } catch (error) {
      sendError(reply, error);
    }
  }

  @Post('chat/completions')
  @Access('submit', { admits: ['attempt'] })
  @ApiOperation({
    summary: "OpenAI's chat completions, as a step of the attempt whose token is the key",
    operationId: 'GatewayController_complete',
  })
  complete(
    @CallerOf() caller: Caller,
    @Body({ schema: completionSchema }) request: CompletionRequest,
    @Tenant() tenant: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.gateway.serve(CHAT_API, request, { caller, tenant, reply });
  }

  @Post('responses')
  @Access('submit', { admits: ['attempt'] })
  @ApiOperation({ summary: "OpenAI's Responses API, as a step of the attempt whose token is the key" })
  respond(
    @CallerOf() caller: Caller,
    @Body({ schema: responsesSchema }) request: ResponsesRequest,
    @Tenant() tenant: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.gateway.serve(this.responses, request, { caller, tenant, reply });
  }

  @Post('embeddings')
  @Access('submit', { admits: ['attempt'] })
  @ApiOperation({
    summary: "OpenAI's embeddings, charged to the attempt whose token is the key",
    operationId: 'GatewayController_embed',
  })
  async embed(
    @CallerOf() caller: Caller,
    @Body({ schema: embeddingsSchema }) request: EmbeddingsRequest,
    @Tenant() tenant: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const requester = { ...requesterOf(caller, tenant, reply), waitsForBudget: true };
    const model = this.preparer.nameFor('embedding', request.model);
    this.catalog.assertAllowed(caller, 'embedding', model);
    const params = { model, texts: [request.input].flat(), dimensions: request.dimensions ?? undefined };
    try {
      const parts = await this.embedder.inParts(params, requester);
      const tokens = parts.reduce((sum, { usage }) => sum + usage.inputTokens, 0);
      const data = toEmbeddings(
        parts.flatMap(({ value }) => value),
        request,
      );
      const usage = { prompt_tokens: tokens, total_tokens: tokens };
      reply.status(200).send({ object: 'list', model: parts[0]?.model.name, data, usage });
    } catch (error) {
      await this.failer.afterError(reply.request, error);
      sendError(reply, error);
    }
  }
}
