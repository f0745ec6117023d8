import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { ModelConfig } from '../../config/index.js';
import {
  backoffAfter,
  BudgetExhaustion,
  BudgetHolds,
  type Payer,
  type PayerRef,
  Payers,
} from '../../engine/index.js';
import { Fault, FAULTS, ModelError, OutOfBudget } from './faults.js';
import { LiveCalls } from './live-calls.js';
import { Meter, type Metered, type Try } from './meter.js';

const TRIES = 3;
const BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 30_000;
/** How long a call waits for a throttled model while it has a fallback to go to. */
const PATIENCE_MS = 5000;

/** What is asked of whichever model answers. */
export interface Call<Value> {
  /** The model, and then its fallbacks. */
  choices: ModelConfig[];
  tryOn(model: ModelConfig): Try<Value>;
  /** Makes the next try on this model shorter, if it can. */
  shorten?(model: ModelConfig): boolean;
  /** Whether its caller has seen a part of a reply, which another try could not take back. */
  hasSpoken?(): boolean;
}

export interface Requester extends PayerRef {
  signal: AbortSignal;
  /** The span to hang from, in place of its task's. */
  traceparent?: string;
  /** It cannot park, so where a budget pauses it the call itself waits. */
  waitsForBudget?: boolean;
}

interface Context {
  payer: Payer;
  signal: AbortSignal;
  waitsForBudget?: boolean;
}

const backoff = (tries: number) => Math.min(LONGEST_BACKOFF_MS, backoffAfter(tries, BACKOFF_MS));

function failureOf(faults: [ModelConfig, Fault][]): ModelError {
  const names = faults.map(([, { name }]) => name);
  return new ModelError(
    {
      code: names.every((name) => name === 'no_key') ? 'no_model' : 'model_error',
      message: faults.map(([model, fault]) => fault.describe(model)).join(' '),
      retryable: names.some((name) => ['retry', 'wait'].includes(FAULTS[name].next)),
    },
    names.at(-1),
  );
}

/** Sees a call through throttling, passing faults, fallbacks and budgets. */
@Injectable()
export class Engine {
  constructor(
    private readonly meter: Meter,
    private readonly live: LiveCalls,
    private readonly payers: Payers,
    private readonly holds: BudgetHolds,
    private readonly exhaustion: BudgetExhaustion,
  ) {}

  /** It throws a `ModelError`, `OutOfBudget` for a budget that pauses, a refusal, or the reason of the signal. */
  run<Value>(call: Call<Value>, requester: Requester): Promise<Metered<Value>> {
    const { tenant, taskId, attempt, traceparent, waitsForBudget } = requester;
    return this.live.run(requester, requester.signal, async (signal) => {
      const payer = await this.payers.of({ tenant, taskId, attempt });
      if (traceparent) payer.traceparent = traceparent;
      try {
        return await this.withinBudget(call, { payer, signal, waitsForBudget });
      } catch (error) {
        // A timer that is aborted throws an error of its own, and not the reason.
        throw error instanceof ModelError || !signal.aborted ? error : signal.reason;
      }
    });
  }

  private async withinBudget<Value>(call: Call<Value>, context: Context): Promise<Metered<Value>> {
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
        await this.holds.untilRoom({ taskId: payer.taskId, shortfall }, signal);
      }
    }
  }

  /** A throttled model goes to the back of the line, and when its turn comes again it is waited for. */
  private async onAnyModel<Value>(call: Call<Value>, context: Context): Promise<Metered<Value>> {
    const line = call.choices.map((model) => ({ model, wasThrottled: false }));
    const faults: [ModelConfig, Fault][] = [];
    for (const [place, { model, wasThrottled }] of line.entries()) {
      const isPatient = wasThrottled || place === line.length - 1;
      const outcome = await this.onModel(call, model, context, isPatient ? Infinity : PATIENCE_MS);
      if (!(outcome instanceof Fault)) return outcome;
      const next = call.hasSpoken?.() ? 'stop' : FAULTS[outcome.name].next;
      if (next === 'wait') line.push({ model, wasThrottled: true });
      else faults.push([model, outcome]);
      if (next === 'stop') break;
    }
    throw failureOf(faults);
  }

  /** Gives the reply, or the fault on which it gave the model up. */
  private async onModel<Value>(
    call: Call<Value>,
    model: ModelConfig,
    { payer, signal }: Context,
    patienceMs: number,
  ): Promise<Metered<Value> | Fault> {
    const patientUntil = performance.now() + patienceMs;
    let failures = 0;
    let throttles = 0;
    for (;;) {
      const terms = { payer, signal, patientUntil, throttleMs: backoff(throttles + 1) };
      try {
        return await this.meter.send(model, call.tryOn(model), terms);
      } catch (fault) {
        if (!(fault instanceof Fault)) throw fault;
        if (call.hasSpoken?.()) return fault;
        const { next } = FAULTS[fault.name];
        if (next === 'wait') {
          // The wait itself is in the permit line, with every other call to this model.
          if (performance.now() + (fault.retryAfterMs ?? terms.throttleMs) > patientUntil) return fault;
          throttles++;
        } else if (next === 'retry' && ++failures < TRIES) {
          const asked = Math.min(fault.retryAfterMs ?? 0, LONGEST_BACKOFF_MS);
          await sleep(Math.max(asked, backoff(failures)), undefined, { signal });
        } else if (fault.name !== 'context_window' || !call.shorten?.(model)) {
          return fault;
        }
      }
    }
  }
}
