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
import { toUsage } from '../../engine/index.js';
import { type CallOrigin, CallRecorder, type SentRequest, type TryEnd } from '../record/index.js';
import { CallReserver, type ReserveOptions } from './call-reserver.js';
import { chargeFor, mostChargeFor } from './charges.js';
import { Fault, FAULTS, NO_TOKENS, type TokenCounts } from './faults.js';
import { ModelMetrics } from './model-metrics.js';
import { Overruns } from './overruns.js';
import { ReservationLedger } from './reservation-ledger.js';

/** One request to one provider. */
export interface ProviderRequest<Value> {
  operation: ModelOperation;
  /** The most tokens that it can use. */
  bound: TokenCounts;
  /** `tokens` is unset if the provider did not count. */
  send(signal: AbortSignal): Promise<{ value: Value; tokens?: TokenCounts }>;
  /** Set if it can be sent with a lower cap, when its budgets have no room for the whole. */
  lowering?: { leastCap: number; to(cap: number): ProviderRequest<Value> };
  /** It may be billed more than its tokens' price. */
  hasUnknownFees?: boolean;
  /** Runs before a reply is recorded. It must not reject. */
  onAnswer?(answer: Metered<Value>): Promise<void>;
  /** For its span. */
  attributesOf?(value: Value): Attributes;
  /** These two are for the record. Without a value, `replyOf` gives what came before the request failed. */
  sent?(): SentRequest;
  replyOf?(value?: Value): TryEnd['reply'];
}

export interface SendOptions extends ReserveOptions {
  origin: CallOrigin;
  /** How long a throttle lasts if the provider does not say. */
  throttleMs: number;
}

export interface Metered<Value> {
  value: Value;
  model: ModelConfig;
  usage: ModelUsage;
  /** False if the provider reported no usage, so that `usage` is the reservation. */
  isCounted: boolean;
}

const endAfter = ({ name, message }: Fault) => ({
  outcome: name,
  error: { summary: `The model ${FAULTS[name].description}.`, detail: message },
});

/** Every request to a provider goes through here: it reserves the upper bound, sends, and charges what was used. */
@Injectable()
export class CallMeter {
  constructor(
    private readonly reserver: CallReserver,
    private readonly ledger: ReservationLedger,
    private readonly metrics: ModelMetrics,
    private readonly recorder: CallRecorder,
    private readonly overruns: Overruns,
  ) {}

  /** It throws a `Fault`, `OutOfBudget`, a refusal if the replica is stopping, or the reason of the signal. */
  async send<Value>(
    model: ModelConfig,
    whole: ProviderRequest<Value>,
    options: SendOptions,
  ): Promise<Metered<Value>> {
    const { payer, signal } = options;
    const { id, loweredTo, overrun } = await this.reserver
      .reserve(model, whole.bound, whole.lowering?.leastCap, options)
      .catch((error: unknown) => this.failUnsent(model, error, options));
    const request = loweredTo && whole.lowering ? whole.lowering.to(loweredTo) : whole;
    const { operation, bound } = request;
    const mostCharge = mostChargeFor({ ...bound, outputTokens: bound.outputTokens + overrun }, model);
    const begun = { id, model, request: request.sent?.(), bound: toUsage(mostCharge) };
    const recordEnd = this.recorder.begin(options.origin, begun);
    const target = { operation, provider: model.provider, model: model.remoteName };
    const maxTokens = operation === 'chat' ? bound.outputTokens : undefined;
    const open = openSpan(modelSpan({ ...target, ...payer, maxTokens }), SpanKind.CLIENT, payer.traceparent);
    const startedAt = performance.now();

    const chargeOf = (tokens?: TokenCounts) =>
      tokens ? chargeFor(tokens, model, request.hasUnknownFees) : mostCharge;

    // Settled before the caller gets the outcome, so that a task which has ended shows all that it spent.
    const settle = async (end: Omit<TryEnd, 'usage'>, tokens?: TokenCounts, throttleMs?: number) => {
      const { outcome } = end;
      const charge = chargeOf(tokens);
      const usage = toUsage(charge);
      this.metrics.record(operation, model, { outcome, usage, ms: performance.now() - startedAt });
      open.span.setAttributes(usageAttributes({ ...tokens, ...usage }));
      closeSpan(open, outcome === 'ok' ? undefined : outcome);
      const hasReplied = outcome === 'ok' || Boolean(tokens?.outputTokens);
      if (maxTokens && hasReplied) await this.overruns.note(model, maxTokens, tokens);
      await this.ledger.settle({ id, charge, throttleMs, end: recordEnd?.({ usage, ...end }) });
    };

    const wasAbortedEarly = signal.aborted;
    try {
      const { value, tokens } = await request.send(signal);
      if (open.span.isRecording()) open.span.setAttributes(request.attributesOf?.(value) ?? {});
      const answer = { value, model, isCounted: tokens !== undefined, usage: toUsage(chargeOf(tokens)) };
      await request.onAnswer?.(answer);
      await settle({ outcome: 'ok', reply: request.replyOf?.(value) }, tokens);
      return answer;
    } catch (error) {
      const reply = request.replyOf?.();
      if (error instanceof Fault) {
        const fields = {
          model: model.id,
          fault: error.name,
          taskId: payer.taskId,
          traceId: traceIdOf(open.traceparent),
        };
        const throttleMs =
          error.name === 'throttled' ? (error.retryAfterMs ?? options.throttleMs) : undefined;
        await settle({ reply, ...endAfter(error) }, error.tokens, throttleMs);
        log.warn(fields, 'A request to a model provider failed');
      } else {
        await settle({ outcome: 'aborted', reply }, wasAbortedEarly ? NO_TOKENS : undefined);
      }
      throw error;
    }
  }

  /** Throws what kept a request from being sent. A fault is recorded first, since it explains a fallback. */
  async failUnsent(model: ModelConfig, error: unknown, { origin }: SendOptions): Promise<never> {
    if (error instanceof Fault) {
      await this.recorder.addUnsent(origin, model, endAfter(error));
      const fields = { model: model.id, fault: error.name, taskId: origin.taskId };
      // The request that was throttled has been logged.
      if (error.name !== 'throttled') log.warn(fields, 'A request to a model provider could not be made');
    }
    throw error;
  }
}
