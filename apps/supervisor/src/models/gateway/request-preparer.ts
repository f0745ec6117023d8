import { Injectable } from '@nestjs/common';
import { Refusal } from '#protocol';
import { messageOf } from '#util/text';
import type { ModelConfig } from '../../config/index.js';
import { BudgetLimits, PayerResolver } from '../../engine/index.js';
import { assertCheckable, type ChatParams, ModelCatalog, type Requester } from '../models/index.js';
import type { GatewayApi, GatewayCall, GatewayRequest } from './api.js';
import { RequestNotes } from './request-notes.js';
import { pick } from './schemas.js';

/** Matches the names of OpenAI's and Anthropic's own models. */
const WELL_KNOWN_NAME = /^(gpt-|chatgpt-|codex-|o\d|text-embedding-|claude-)/;

/** Beside the prompt and the usual options, these are recorded of a request that is passed through. */
const RECORDED = [
  ...['parallel_tool_calls', 'reasoning', 'thinking', 'verbosity', 'truncation', 'service_tier', 'speed'],
  ...['top_k', 'min_p', 'repetition_penalty', 'logit_bias', 'enable_thinking', 'max_tool_calls'],
];

/** Checks a request against its caller's rights and budgets, and makes the engine's request of it. */
@Injectable()
export class RequestPreparer {
  constructor(
    private readonly catalog: ModelCatalog,
    private readonly payers: PayerResolver,
    private readonly limits: BudgetLimits,
  ) {}

  /** One of the makers' own names stands for the default model, unless a model here has it. */
  nameFor(type: ModelConfig['type'], asked: string | undefined): string | undefined {
    const isDefault =
      !asked || (WELL_KNOWN_NAME.test(asked) && this.catalog.matching(type, asked).length === 0);
    return isDefault ? undefined : asked;
  }

  async prepare<Request extends GatewayRequest>(
    api: GatewayApi<Request>,
    call: GatewayCall<Request>,
    requester: Requester,
  ): Promise<ChatParams> {
    const model = this.nameFor('chat', call.request.model);
    if (requester.caller) this.catalog.assertAllowed(requester.caller, 'chat', model);
    const notes = new RequestNotes();
    const { params, ...own } = await api.translate(call, notes);
    if (params.messages.length === 0)
      throw Refusal.of('invalid_request', [{ path: 'input', message: 'is required' }]);
    try {
      assertCheckable(params);
    } catch (error) {
      throw new Refusal('invalid_request', `A strict schema cannot be used: ${messageOf(error)}`);
    }
    const { untranslatable, unbounded, extraTokens, leastCap, hasToolErrors } = notes;
    await this.assertBounded(unbounded, requester);
    const settings = {
      ...pick(call.body, RECORDED),
      ...(untranslatable.length > 0 && { alsoSent: untranslatable }),
    };
    const facts = {
      untranslatable,
      extraTokens,
      leastCap,
      hasToolErrors,
      hasUnknownFees: unbounded.length > 0,
    };
    return {
      ...params,
      model,
      stream: call.request.stream === true,
      native: { api: api.name, settings, ...facts, ...own },
    };
  }

  private async assertBounded(paths: string[], { tenant, taskId, attempt }: Requester): Promise<void> {
    if (paths.length === 0) return;
    const { accounts } = await this.payers.of({ tenant, taskId, attempt });
    if (!(await this.limits.anyIn(tenant, accounts))) return;
    const message =
      'a budget cannot bound what the provider bills for it. Leave it out, or run the task under no budget';
    throw Refusal.of(
      'invalid_request',
      paths.slice(0, 10).map((path) => ({ path, message })),
    );
  }
}
