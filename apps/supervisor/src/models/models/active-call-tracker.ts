import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { attemptKey, type AttemptRef } from '#protocol';
import { attemptHasEnded } from '../../access/index.js';
import { Config } from '../../config/index.js';
import type { PayerRef } from '../../engine/index.js';
import { batchStatement, Database, DutyScheduler, type Duty, Hints } from '../../platform/index.js';
import { ProviderLimiter, stoppingError } from './provider-limiter.js';
import { ReservationLedger } from './reservation-ledger.js';

const POLL_MS = 500;
/** Leaves time for the rest of a shutdown within Kubernetes's default of 30 s. */
const MAX_DRAIN_MS = 20_000;
const FINAL_SETTLE_MS = 2000;

const ENDED = batchStatement<AttemptRef>(
  'ended attempts of model calls',
  { id: ['uuid', ({ taskId }) => taskId], attempt: ['int', ({ attempt }) => attempt] },
  (given) => `
    SELECT id AS "taskId", attempt FROM ${given} WHERE NOT EXISTS (
      SELECT FROM godmode.tasks WHERE id = given.id AND attempt = given.attempt AND worker_id IS NOT NULL)`,
);

/** Aborts a call when its attempt ends, its caller leaves or this replica stops. */
@Injectable()
export class ActiveCallTracker implements Duty, OnModuleDestroy {
  private readonly all = new Set<AbortController>();
  private readonly byAttempt = new Map<string, { ref: AttemptRef; calls: Set<AbortController> }>();
  private drained?: Promise<void>;

  constructor(
    private readonly database: Database,
    private readonly limiter: ProviderLimiter,
    private readonly ledger: ReservationLedger,
    private readonly config: Config,
    hints: Hints,
    duties: DutyScheduler,
  ) {
    hints.on('abort', (key) => this.abort(key));
    if (config.hasModels) duties.every(POLL_MS, this);
  }

  async run<Result>(
    { taskId, attempt }: PayerRef,
    callerSignal: AbortSignal,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    callerSignal.throwIfAborted();
    const call = new AbortController();
    const onCallerAbort = () => call.abort(callerSignal.reason);
    callerSignal.addEventListener('abort', onCallerAbort);
    this.all.add(call);
    const unwatch = taskId && attempt ? this.watch({ taskId, attempt }, call) : undefined;
    try {
      return await work(call.signal);
    } finally {
      unwatch?.();
      this.all.delete(call);
      callerSignal.removeEventListener('abort', onCallerAbort);
    }
  }

  async tick(): Promise<void> {
    const attempts = [...this.byAttempt.values()].map(({ ref }) => ref);
    for (const ended of await this.database.runFor<AttemptRef, AttemptRef>(ENDED, attempts)) {
      this.abort(attemptKey(ended));
    }
  }

  /** Takes no more calls, and gives those that are being paid for some time to finish. */
  drain(): Promise<void> {
    return (this.drained ??= this.finishCalls());
  }

  onModuleDestroy(): Promise<void> {
    return this.drain();
  }

  private watch(ref: AttemptRef, call: AbortController): () => void {
    const key = attemptKey(ref);
    const watched = this.byAttempt.get(key) ?? { ref, calls: new Set() };
    this.byAttempt.set(key, watched);
    watched.calls.add(call);
    return () => {
      watched.calls.delete(call);
      if (watched.calls.size === 0) this.byAttempt.delete(key);
    };
  }

  private abort(key: string): void {
    for (const call of this.byAttempt.get(key)?.calls ?? []) call.abort(attemptHasEnded());
  }

  private async finishCalls(): Promise<void> {
    this.limiter.close();
    await this.untilSettled(Math.min(this.config.settings.drainMs, MAX_DRAIN_MS));
    for (const call of this.all) call.abort(stoppingError());
    await this.untilSettled(FINAL_SETTLE_MS);
  }

  private async untilSettled(limitMs: number): Promise<void> {
    const end = performance.now() + limitMs;
    while (this.ledger.inFlight > 0 && performance.now() < end) await sleep(20);
  }
}
