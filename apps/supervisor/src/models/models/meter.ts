import { Injectable } from '@nestjs/common';
import { type Attributes, SpanKind } from '@opentelemetry/api';
import type { ModelUsage } from '#protocol';
import {
  closeSpan,
  log,
  type ModelOperation,
  modelSpan,
  openSpan,
  traceIdOf,
  usageAttributes,
} from '#telemetry';
import type { ModelConfig } from '../../config/index.js';
import {
  BudgetLimits,
  type Charge,
  describeShortfall,
  nameOfBudget,
  type Payer,
  toUsage,
} from '../../engine/index.js';
import { newId } from '../../platform/index.js';
import { Fault, NO_TOKENS, OutOfBudget, type Tokens } from './faults.js';
import { Ledger } from './ledger.js';
import { ModelMetrics } from './model-metrics.js';
import { Permits } from './permits.js';

/** One request to one provider. */
export interface Try<Value> {
  operation: ModelOperation;
  /** The most that it can take. */
  bound: Tokens;
  /** `tokens` is unset if the provider did not count. */
  send(signal: AbortSignal): Promise<{ value: Value; tokens?: Tokens }>;
  /** For its span. */
  attributesOf?(value: Value): Attributes;
}

export interface Terms {
  payer: Payer;
  signal: AbortSignal;
  /** As for an `Applicant`. */
  patientUntil: number;
  /** How long a throttle lasts if the provider does not say. */
  throttleMs: number;
}

export interface Metered<Value> {
  value: Value;
  model: ModelConfig;
  usage: ModelUsage;
}

function chargeFor(tokens: Tokens, { price }: ModelConfig): Charge {
  const microUsd = tokens.inputTokens * (price?.input ?? 0) + tokens.outputTokens * (price?.output ?? 0);
  return { ...tokens, nanoUsd: Math.round(microUsd * 1000) };
}

/** The only way to a provider: it reserves a try's upper bound, sends it, and charges what it took. */
@Injectable()
export class Meter {
  constructor(
    private readonly permits: Permits,
    private readonly ledger: Ledger,
    private readonly ceilings: BudgetLimits,
    private readonly metrics: ModelMetrics,
  ) {}

  /** It throws a `Fault`, `OutOfBudget`, a refusal if the replica is stopping, or the reason of the signal. */
  async send<Value>(model: ModelConfig, each: Try<Value>, terms: Terms): Promise<Metered<Value>> {
    const { payer, signal } = terms;
    const { operation, bound } = each;
    const id = await this.reserve(model, bound, terms);
    const { provider, remoteName } = model;
    const request = { operation, provider: provider.name, baseUrl: provider.baseUrl, model: remoteName };
    const maxTokens = operation === 'chat' ? bound.outputTokens : undefined;
    const open = openSpan(modelSpan({ ...request, ...payer, maxTokens }), SpanKind.CLIENT, payer.traceparent);
    const startedAt = performance.now();

    // Settled before anyone hears of the outcome, so that a task which has ended shows all that it spent.
    const settle = async (outcome: string, tokens = bound, throttleMs?: number) => {
      const charge = chargeFor(tokens, model);
      const usage = toUsage(charge);
      this.metrics.record(operation, model, { outcome, usage, ms: performance.now() - startedAt });
      open.span.setAttributes(usageAttributes(usage));
      closeSpan(open, outcome === 'ok' ? undefined : outcome);
      await this.ledger.settle({ id, charge, throttleMs });
      return usage;
    };

    const wasAbortedEarly = signal.aborted;
    try {
      const { value, tokens } = await each.send(signal);
      if (open.span.isRecording()) open.span.setAttributes(each.attributesOf?.(value) ?? {});
      return { value, model, usage: await settle('ok', tokens) };
    } catch (error) {
      if (error instanceof Fault) {
        const fields = {
          model: model.id,
          fault: error.name,
          taskId: payer.taskId,
          traceId: traceIdOf(open.traceparent),
        };
        const throttleMs = error.name === 'throttled' ? (error.retryAfterMs ?? terms.throttleMs) : undefined;
        await settle(error.name, error.tokens, throttleMs);
        log.warn(fields, 'A request to a model provider failed');
      } else {
        await settle('aborted', wasAbortedEarly ? NO_TOKENS : bound);
      }
      throw error;
    }
  }

  private async reserve(
    model: ModelConfig,
    bound: Tokens,
    { payer, signal, patientUntil }: Terms,
  ): Promise<string> {
    const { provider } = model;
    if (provider.lacksKey) throw new Fault('no_key', `Set ${provider.keyVariable} for the supervisor.`);
    const { tenant, agent, accounts } = payer;
    const { nanoUsd } = chargeFor(bound, model);
    const reservation = {
      ...bound,
      id: newId(),
      model: model.id,
      tenant,
      agent,
      accounts,
      nanoUsd: model.price ? nanoUsd : null,
    };

    const ruling = await this.permits.wait(provider, { reservation, patientUntil }, signal);
    if (ruling.verdict === 'granted') return reservation.id;
    if (ruling.verdict === 'throttled') throw new Fault('throttled', '', { retryAfterMs: ruling.waitMs });
    if (ruling.verdict === 'unpriced') {
      const remedy = 'Give the model a price in godmode.yaml, or set the budget in tokens.';
      throw new Fault('no_price', `The ${nameOfBudget(ruling.account)} is in dollars. ${remedy}`);
    }
    const shortfall = { budget: ruling.account, nanoUsd, tokens: bound.inputTokens + bound.outputTokens };
    const message = describeShortfall(shortfall, await this.ceilings.balanceOf(ruling.account));
    throw new OutOfBudget(shortfall, ruling.verdict === 'paused', message);
  }
}
