import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Caller } from '../../access/index.js';
import type { ModelConfig } from '../../config/index.js';
import { retryDelay } from '#util/backoff';
import {
  BudgetExhaustion,
  BudgetHolds,
  type Payer,
  type PayerRef,
  PayerResolver,
} from '../../engine/index.js';
import type { CallOrigin } from '../record/index.js';
import { ActiveCallTracker } from './active-call-tracker.js';
import { CallMeter, type Metered, type ProviderRequest, type SendOptions } from './call-meter.js';
import { Fault, type FaultName, FAULTS, ModelError, OutOfBudget } from './faults.js';
import { CutByBudget } from './lowered-cap.js';

const MAX_TRIES = 3;
const BACKOFF_MS = 250;
const MAX_BACKOFF_MS = 30_000;
/** How long a call waits for a throttled model while it has a fallback to go to. */
const MAX_THROTTLE_WAIT_MS = 5000;

/** A chat or embedding call, which may take several requests and be answered by a fallback. */
export interface ModelCall<Value> {
  /** The model, and then its fallbacks. */
  choices: ModelConfig[];
  requestFor(model: ModelConfig): ProviderRequest<Value>;
  /** Shortens the prompt for the next request to this model. False if it cannot. */
  shorten?(model: ModelConfig): boolean;
  /** Whether a part of a reply has been streamed to the caller, after which the call cannot be retried. */
  hasStreamed?(): boolean;
}

export interface Requester extends PayerRef, CallOrigin {
  /** Whose access decides which artifacts the prompt may name. */
  caller?: Caller;
  signal: AbortSignal;
  /** The parent span, in place of its task's. */
  traceparent?: string;
  /** The caller cannot park, so when a budget pauses it, the call itself waits. */
  waitsForBudget?: boolean;
}

interface Context {
  payer: Payer;
  origin: CallOrigin;
  signal: AbortSignal;
  waitsForBudget?: boolean;
  /** As in `ReserveOptions`. */
  cutAt?: number;
}

interface Turn {
  /** How long it may wait while the model is throttled. */
  maxWaitMs: number;
  /** As in `ReserveOptions`. */
  isOptional: boolean;
}

const backoff = (tries: number) => Math.min(MAX_BACKOFF_MS, retryDelay(tries, BACKOFF_MS));

const isTransient = (name: FaultName) => ['retry', 'wait'].includes(FAULTS[name].next);

function failureOf(faults: [ModelConfig, Fault][]): ModelError {
  const names = faults.map(([, { name }]) => name);
  return new ModelError(
    {
      code: names.every((name) => name === 'no_key') ? 'no_model' : 'model_error',
      message: faults.map(([model, fault]) => fault.describe(model)).join(' '),
      retryable: names.some(isTransient),
    },
    names.at(-1),
    faults.at(-1)?.[1].field,
  );
}

/** Runs a model call, and handles throttling, retries, fallbacks and budgets. */
@Injectable()
export class ModelEngine {
  constructor(
    private readonly meter: CallMeter,
    private readonly activeCalls: ActiveCallTracker,
    private readonly payers: PayerResolver,
    private readonly holds: BudgetHolds,
    private readonly exhaustion: BudgetExhaustion,
  ) {}

  /** It throws a `ModelError`, `OutOfBudget` for a budget that pauses, a refusal, or the reason of the signal. */
  run<Value>(call: ModelCall<Value>, requester: Requester): Promise<Metered<Value>> {
    const { tenant, taskId, attempt, traceparent, waitsForBudget } = requester;
    return this.activeCalls.run(requester, requester.signal, async (signal) => {
      const payer = await this.payers.of({ tenant, taskId, attempt });
      if (traceparent) payer.traceparent = traceparent;
      try {
        return await this.withinBudget(call, { payer, origin: requester, signal, waitsForBudget });
      } catch (error) {
        // A timer that is aborted throws an error of its own, and not the reason.
        throw error instanceof ModelError || !signal.aborted ? error : signal.reason;
      }
    });
  }

  private async withinBudget<Value>(call: ModelCall<Value>, context: Context): Promise<Metered<Value>> {
    const { payer, signal, waitsForBudget } = context;
    for (;;) {
      try {
        return await this.onAnyModel(call, context);
      } catch (error) {
        if (!(error instanceof OutOfBudget)) throw error;
        const { shortfall, pauses, message } = error;
        if (!pauses) {
          await this.exhaustion.failTree(payer, shortfall.budget, message);
          throw new ModelError({ code: 'budget_exhausted', message, retryable: false });
        }
        if (!waitsForBudget || !payer.taskId) throw error;
        await this.holds.waitForBudget({ taskId: payer.taskId, shortfall }, signal);
      }
    }
  }

  /** Tries each model in order. A throttled model moves to the end of the list, and is waited for the second time. */
  private async onAnyModel<Value>(call: ModelCall<Value>, context: Context): Promise<Metered<Value>> {
    const candidates = call.choices.map((model) => ({ model, wasThrottled: false }));
    const faults: [ModelConfig, Fault][] = [];
    let mayRecover = false;
    for (const [index, { model, wasThrottled }] of candidates.entries()) {
      const isLastChance = wasThrottled || index === candidates.length - 1;
      const outcome = await this.onModel(call, model, context, {
        maxWaitMs: isLastChance ? Infinity : MAX_THROTTLE_WAIT_MS,
        isOptional: mayRecover && !wasThrottled,
      });
      if (!(outcome instanceof Fault)) return outcome;
      const next = call.hasStreamed?.() ? 'stop' : FAULTS[outcome.name].next;
      if (next === 'wait') candidates.push({ model, wasThrottled: true });
      else faults.push([model, outcome]);
      if (next === 'stop') break;
      mayRecover ||= isTransient(outcome.name);
    }
    throw failureOf(faults);
  }

  private async requestOf<Value>(
    call: ModelCall<Value>,
    model: ModelConfig,
    options: SendOptions,
  ): Promise<ProviderRequest<Value>> {
    try {
      return call.requestFor(model);
    } catch (error) {
      return this.meter.failUnsent(model, error, options);
    }
  }

  /** Returns the reply, or the fault that ended the tries on this model. */
  private async onModel<Value>(
    call: ModelCall<Value>,
    model: ModelConfig,
    context: Context,
    { maxWaitMs, isOptional }: Turn,
  ): Promise<Metered<Value> | Fault> {
    const { payer, origin, signal } = context;
    const waitUntil = performance.now() + maxWaitMs;
    let failures = 0;
    let throttles = 0;
    for (;;) {
      const options = {
        payer,
        origin,
        signal,
        waitUntil,
        isOptional,
        cutAt: context.cutAt,
        throttleMs: backoff(throttles + 1),
      };
      try {
        return await this.meter.send(model, await this.requestOf(call, model, options), options);
      } catch (fault) {
        if (!(fault instanceof Fault)) throw fault;
        if (call.hasStreamed?.()) return fault;
        const { next } = FAULTS[fault.name];
        if (fault instanceof CutByBudget) {
          // The next try needs the whole cap, so it finds the budget exhausted, unless that has been raised meanwhile.
          context.cutAt = fault.cap;
        } else if (next === 'wait') {
          // The wait itself happens in the PermitQueue, with every other call to this model.
          if (performance.now() + (fault.retryAfterMs ?? options.throttleMs) > waitUntil) return fault;
          throttles++;
        } else if (next === 'retry' && ++failures < MAX_TRIES) {
          const retryAfterMs = Math.min(fault.retryAfterMs ?? 0, MAX_BACKOFF_MS);
          await sleep(Math.max(retryAfterMs, backoff(failures)), undefined, { signal });
        } else if (fault.name !== 'context_window' || !call.shorten?.(model)) {
          return fault;
        }
      }
    }
  }
}
