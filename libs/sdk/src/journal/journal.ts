import type { Assignment, Outcome, StepKind, StepRecord } from '#protocol';
import { LIMITS } from '#protocol/limits';
import { formatMegabytes } from '#util/text';
import { failure } from '../failure.js';
import { AsyncWorkTracker } from './async-work-tracker.js';
import { Replay } from './replay.js';
import type { StepCodec } from './step-codec.js';
import { isCausedBy } from './step-errors.js';
import { StepPromise } from './step-promise.js';

const REPLAY_GRACE_MS = 1000;
/** For this share of its timeout, a handler that is busy outside any step keeps its task from parking. */
const PARK_DELAY_SHARE = 0.9;
const MAX_REPORTED_WAITS = 10;

/** A step that the handler has requested, and whose result it has not received yet. */
interface Pending {
  kind: StepKind;
  hasEnded: boolean;
  isAwaited: boolean;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** These kinds end quickly. The others are waits, which may take days. */
const isBrief = (kind: StepKind) => kind === 'step' || kind === 'detach';

/**
 * One attempt's steps. It replays those that are recorded, starts the others, and parks the task once the handler can
 * only wait. A parked handler is never resumed, so nothing is thrown through its code.
 */
export class Journal {
  private readonly replay: Replay;
  /** Every step that the supervisor has stored. */
  private readonly records = new Map<string, StepRecord>();
  private readonly requested = new Set<string>();
  private readonly pending = new Map<string, Pending>();
  /** Steps that did not succeed, each with how many steps had been requested when it ended. */
  private readonly unsuccessfulSteps: { name: string; error?: Error; requested: number }[] = [];
  private bytes = 0;
  private inFlight = 0;
  private waits = 0;
  private readonly asyncWork = new AsyncWorkTracker(() => this.schedule());
  private readonly began = performance.now();
  /** When the handler was first blocked behind a recorded step that it had not requested. */
  private stalledAt?: number;
  private isScheduled = false;
  private timer?: NodeJS.Timeout;
  /** Set once the handler has thrown. */
  private onSettled?: () => void;
  private closed = false;

  /** `endAttempt` ends the attempt without waiting for the handler to return. */
  constructor(
    private readonly assignment: Assignment,
    readonly codec: StepCodec,
    private readonly endAttempt: (outcome: Outcome) => void,
  ) {
    const { steps = [], stepsSeen = 0 } = assignment;
    this.replay = new Replay(steps, stepsSeen);
    for (const record of steps) this.addRecord(record);
  }

  get isReplaying(): boolean {
    return this.replay.isReplaying;
  }

  /** Calls `start` unless the step is already recorded. Its result must then come through `receive`. */
  request<Value>(kind: StepKind, name: string, start: () => void): Promise<Value> {
    const violation = this.closed ? undefined : this.violationOf(kind, name);
    if (violation) this.end(violation);
    if (this.closed || this.onSettled) return new Promise(() => undefined);

    const record = this.records.get(name);
    const state = { kind, hasEnded: typeof record?.position === 'number', isAwaited: false };
    const promise = new StepPromise<Value>((resolve, reject) => {
      this.pending.set(name, Object.assign(state, { resolve, reject }));
    });
    promise.ignoreRejection();
    promise.onAwaited = () => {
      state.isAwaited = true;
      this.asyncWork.reset();
      this.schedule();
    };

    this.requested.add(name);
    this.replay.requeue(name);
    if (!state.hasEnded) this.count(kind, 1);
    if (!record) start();
    this.schedule();
    return promise;
  }

  isRecorded(name: string): boolean {
    return this.records.has(name);
  }

  /** Withdraws a step whose function had no effect, so that it can be requested again. */
  withdraw(name: string, reason: Error): void {
    this.requested.delete(name);
    this.pending.get(name)?.reject(reason);
    this.pending.delete(name);
    this.count('step', -1);
    this.schedule();
  }

  /** Keeps the task from parking while `work`, which is not a step, is in progress. */
  async withoutParking<Result>(work: Promise<Result>): Promise<Result> {
    this.inFlight++;
    try {
      return await work;
    } finally {
      this.inFlight--;
      this.schedule();
    }
  }

  /** A step has ended and is stored. */
  receive(record: StepRecord): void {
    if (!this.replay.add(record)) return;
    this.addRecord(record);
    const pending = this.pending.get(record.name);
    if (pending) {
      pending.hasEnded = true;
      this.count(pending.kind, -1);
    }
    this.schedule();
  }

  /** Rejects every pending step, so that the handler can clean up. */
  abort(reason: unknown): void {
    if (this.closed) return;
    this.close();
    for (const pending of this.pending.values()) pending.reject(reason);
  }

  end(outcome: Outcome): void {
    this.close();
    this.endAttempt(outcome);
  }

  close(): void {
    this.closed = true;
    this.asyncWork.reset();
    clearTimeout(this.timer);
    this.onSettled?.();
  }

  /**
   * Called when the handler has thrown. Waits for the steps in flight, so that a retry need not repeat them. Returns
   * the steps that a retry should run again: those whose failure the handler did not recover from.
   */
  async afterThrow(thrown: unknown): Promise<string[]> {
    if (this.inFlight > 0 && !this.closed) await new Promise<void>((resolve) => (this.onSettled = resolve));
    const unseen = [...this.pending.keys()].filter((name) => this.records.get(name)?.outcome === 'failed');
    const fatal = this.unsuccessfulSteps.filter(
      ({ error, requested }) => requested === this.requested.size || (error && isCausedBy(thrown, error)),
    );
    return [...fatal.map(({ name }) => name), ...unseen];
  }

  private addRecord(record: StepRecord): void {
    this.records.set(record.name, record);
    this.bytes += record.result?.length ?? 0;
  }

  private count(kind: StepKind, change: number): void {
    if (isBrief(kind)) this.inFlight += change;
    else this.waits += change;
  }

  private violationOf(kind: StepKind, name: unknown): Outcome | undefined {
    const conflict = (message: string) => failure('step_conflict', message, false);
    if (
      typeof name !== 'string' ||
      !name ||
      name.length > LIMITS.nameChars ||
      name.includes('\0') ||
      !name.isWellFormed()
    ) {
      return conflict(`A step's first argument is its name: text of 1 to ${LIMITS.nameChars} characters.`);
    }
    if (this.requested.has(name)) {
      return conflict(`The step name "${name}" is used twice. In a loop, put the index into the name.`);
    }
    const recorded = this.records.get(name)?.kind;
    if (recorded && recorded !== kind) {
      return conflict(
        `The step "${name}" was recorded as ${recorded}, and is now ${kind}. Raise the agent's version when its steps change.`,
      );
    }
    if (!recorded && (this.requested.size >= LIMITS.steps || this.bytes > LIMITS.stepBytes)) {
      const limits = `${LIMITS.steps} steps and ${formatMegabytes(LIMITS.stepBytes)} of their results`;
      return failure('too_large', `A task may have ${limits}. Use child tasks, or artifacts.`, false);
    }
    return undefined;
  }

  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    // One step is resolved in each turn of the event loop, so that the handler reacts fully to it before the next.
    setImmediate(() => {
      this.isScheduled = false;
      if (!this.closed) this.tick();
    });
  }

  private tick(): void {
    clearTimeout(this.timer);
    if (this.onSettled) return this.inFlight === 0 ? this.onSettled() : undefined;

    const { head } = this.replay;
    const pending = head && this.pending.get(head.name);
    if (head && pending) this.resolveStep(head, pending);
    else if (head) this.awaitRequestFor(head);
    else if (this.isBlocked()) this.park();
  }

  private resolveStep(record: StepRecord, pending: Pending): void {
    const { name, outcome } = record;
    const error = outcome === 'failed' ? this.codec.decodeError(record) : undefined;
    const value = error ? undefined : this.codec.decodeValue(record);
    if (outcome !== 'succeeded') this.unsuccessfulSteps.push({ name, error, requested: this.requested.size });
    this.pending.delete(name);
    this.replay.advance();
    this.schedule();

    const wake = () => (error ? pending.reject(error) : pending.resolve(value));
    if (this.waits > 0) return this.asyncWork.watch(wake);
    this.asyncWork.reset();
    wake();
  }

  /**
   * The next recorded step has not been requested yet. The handler may still reach it through unrecorded work, so it
   * gets twice as long as it first took. After that it must have taken another path, and the step is skipped.
   */
  private awaitRequestFor(head: StepRecord): void {
    if (!this.isBlocked() && ![...this.pending.values()].some(({ hasEnded }) => hasEnded)) return;
    this.stalledAt ??= this.elapsedMs;
    const expectedBy = Math.min(2 * (head.beganAfterMs ?? 0), this.assignment.timeoutMs / 2);
    const leftMs = Math.max(this.stalledAt, expectedBy) + REPLAY_GRACE_MS - this.elapsedMs;
    if (leftMs > 0) return this.scheduleIn(leftMs);
    this.replay.skip(head);
    this.schedule();
  }

  private get elapsedMs(): number {
    return performance.now() - this.began;
  }

  private isBlocked(): boolean {
    if (this.inFlight > 0) return false;
    for (const { isAwaited } of this.pending.values()) if (isAwaited) return true;
    return false;
  }

  private park(): void {
    // Park before the timeout anyway: the pending work may only be a promise that some library never settles.
    const leftMs = this.assignment.timeoutMs * PARK_DELAY_SHARE - this.elapsedMs;
    if (leftMs > 0 && this.asyncWork.isBusy) return this.scheduleIn(leftMs);
    const waits = [...this.pending].slice(0, MAX_REPORTED_WAITS).map(([name, { kind }]) => ({ name, kind }));
    this.end({ kind: 'parked', seen: this.replay.latest, waits });
  }

  private scheduleIn(ms: number): void {
    this.timer = setTimeout(() => this.schedule(), ms);
  }
}
