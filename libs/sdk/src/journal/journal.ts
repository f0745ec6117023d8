import type { Outcome, StepKind, StepRecord, TaskPast, TaskRecord } from '#protocol';
import { failureFrom } from '../failure.js';
import { FailureTracker } from '#protocol/replay/failure-tracker';
import { Patience } from './patience.js';
import { type Pending, PendingSteps, stateOfOpen } from './pending-steps.js';
import { needsPosition, Replay } from '#protocol/replay/replay';
import { SignalWaits } from './signal-waits.js';
import { StallPolicy } from './stall-policy.js';
import type { StepCall } from '#protocol/replay/step-call';
import type { StepCodec } from './step-codec.js';
import { StepPromise } from './step-promise.js';
import { UnawaitedSteps } from './unawaited-steps.js';
import {
  conflict,
  divergenceAt,
  kindViolation,
  limitViolation,
  nameViolation,
  usedTwice,
} from '#protocol/replay/step-rules';

type Success = Extract<Outcome, { kind: 'succeeded' }>;

export interface JournalOptions {
  record: TaskRecord;
  timeoutMs: number;
  isPatient: boolean;
  codec: StepCodec;
  /** Asks the supervisor to give a recorded step a new position. Without it, the journal only replays, and starts nothing. */
  reposition?: (name: string) => void;
  /** Ends the attempt without waiting for the handler to return. */
  endAttempt: (outcome: Outcome) => void;
}

/**
 * One attempt's steps. It replays those that are recorded, and starts the others once the whole record has been asked
 * for. When the handler can go no further it parks the task, or stops it as diverged. Such a handler is never resumed,
 * so nothing is thrown through its code.
 */
export class Journal {
  readonly replay: Replay;
  readonly patience: Patience;
  readonly isReadOnly: boolean;
  readonly stalls: StallPolicy;
  isClosed = false;
  private readonly code?: TaskPast['code'];
  private readonly pending = new PendingSteps();
  private readonly unawaited = new UnawaitedSteps(this.pending);
  readonly signalWaits = new SignalWaits(this.pending);
  readonly failures = new FailureTracker();
  /** The SDK's own work between steps. No result is given meanwhile, so its speed decides no race. */
  private internalWork = 0;
  /** The step that is being given a new position. */
  private repositioning?: string;
  private returned?: Success;
  /** Set once the handler has thrown before it has asked for the whole record. */
  private onCaughtUp?: () => void;
  /** Set once the attempt only waits for its running steps to be stored. */
  private onSettled?: () => void;
  private settled?: Promise<void>;
  private isScheduled = false;
  private timer?: NodeJS.Timeout;

  constructor(private readonly options: JournalOptions) {
    const { record, timeoutMs, isPatient, reposition } = options;
    this.code = record.past?.code;
    this.isReadOnly = reposition === undefined;
    this.replay = new Replay(record);
    this.patience = new Patience(timeoutMs, isPatient ? this.code : 'changed', () => this.schedule());
    this.stalls = new StallPolicy(this.replay, this.pending, this.patience, this.isReadOnly);
  }

  /** Takes a step's name. Undefined if the attempt is over, or has failed for that name. */
  beginCall(name: string): StepCall | undefined {
    const violation = this.replay.wasAsked(name) ? conflict(usedTwice(name)) : nameViolation(name);
    if (violation && !this.isClosed) this.end(violation);
    if (this.isClosed || this.onSettled) return undefined;
    this.replay.noteAsked(name);
    return this.unawaited.noteCall(this.failures.addCall(name));
  }

  /** Calls `start` unless the step is recorded. Its result must then come through `receive`. */
  request<Value>(call: StepCall, kind: StepKind, name: string, start: () => void): StepPromise<Value> {
    const step = { name, kind, call, start, state: 'held' } as Pending;
    const promise = new StepPromise<Value>((resolve, reject) => {
      step.resolve = resolve as Pending['resolve'];
      step.reject = (error) => {
        promise.ignoreRejection();
        reject(error);
      };
    });
    if (!this.isClosed && !this.onSettled) this.add(step);
    return promise;
  }

  /** Lets the task park for this call, once the handler awaits `promise`. */
  watch<Value>(call: StepCall, promise: StepPromise<Value>): StepPromise<Value> {
    promise.onAwaited = (isRead) => {
      call.isAwaited = true;
      call.isRead ||= isRead;
      this.patience.asyncWork.reset();
      this.schedule();
    };
    return promise;
  }

  readonly noteRace = (entrants: unknown, race: Promise<unknown>): void => {
    this.unawaited.noteRace();
    this.signalWaits.noteRace(entrants, race);
  };

  /** Withdraws a step whose function has left no result, so that it can be requested again. */
  withdraw(name: string, reason: Error): void {
    this.pending.remove(name)?.reject(reason);
    this.schedule();
  }

  /** Keeps the task from parking, and the handler from getting any result, while `work` is in progress. */
  async withoutParking<Result>(work: Promise<Result>): Promise<Result> {
    this.internalWork++;
    try {
      return await work;
    } finally {
      this.internalWork--;
      this.schedule();
    }
  }

  /** A step has ended and is stored. */
  receive(record: StepRecord): void {
    if (!this.replay.add(record)) return;
    const step = this.pending.get(record.name);
    if (step) this.noteEnded(step, record);
    this.schedule();
  }

  /** Rejects every pending step, so that the handler can clean up. */
  abort(reason: unknown): void {
    if (this.isClosed) return;
    this.close();
    for (const { reject } of this.pending.all) reject(reason);
  }

  end(outcome: Outcome): void {
    this.close();
    this.options.endAttempt(outcome);
  }

  /** Starts nothing more, and waits for the running steps, so that the next attempt need not repeat them. */
  async settle(): Promise<void> {
    if (this.isClosed || this.pending.count.running === 0) return;
    await (this.settled ??= new Promise((resolve) => (this.onSettled = resolve)));
  }

  handlerReturned(outcome: Success): void {
    this.returned = outcome;
    this.unawaited.noteReturn();
    if (this.isClosed) this.end(outcome);
    else if (this.mayFinish()) this.finish(outcome);
    else this.schedule();
  }

  async handlerThrew(thrown: unknown): Promise<void> {
    // Another branch of the handler may still be on its way to a recorded step.
    if (!this.isClosed && !this.isCaughtUp) {
      this.schedule();
      await new Promise<void>((resolve) => (this.onCaughtUp = resolve));
    }
    await this.settle();
    const { replay } = this;
    const missing = replay.lacksOrderedStep ? replay.firstUnasked : replay.isBehind && replay.head;
    const divergence =
      missing && this.code === 'changed'
        ? divergenceAt(missing, 'threw', this.stalls.causeOfDivergence)
        : undefined;
    const failure = { ...failureFrom(thrown), given: replay.given, divergence };
    // Earlier attempts got further, so this one knows too little to say what a retry should run again.
    if (replay.lacksOrderedStep) return this.end(failure);
    const unseen = this.pending.all.filter((step) => this.hasFailed(step)).map(({ call }) => call);
    this.end(this.failures.complete(failure, thrown, unseen));
  }

  private hasFailed({ name, call }: Pending): boolean {
    const record = this.replay.recordOf(name);
    if (name !== call.name || record?.outcome !== 'failed') return false;
    return !this.failures.isAccepted(name, this.options.codec.decodeError(record));
  }

  private add(step: Pending): void {
    const { name, kind, call } = step;
    this.replay.noteAsked(name);
    const { askedCount, bytes } = this.replay;
    const record = this.replay.recordOf(name);
    const violation = record ? kindViolation(record, kind, this.code) : limitViolation(askedCount, bytes);
    if (violation) return this.end(violation);

    this.pending.add(step);
    if (record?.position === null) this.pending.move(step, stateOfOpen(kind));
    else if (record) this.noteEnded(step, record);
    // Steps that the record has may depend on one that is being retried, as the next in a pool does.
    else if (this.replay.isRetried(call.name)) this.start(step);
    if (record) this.patience.noteActivity();
    this.startHeld(step);
    this.schedule();
  }

  private start(step: Pending): void {
    if (this.isReadOnly || this.isClosed || this.onCaughtUp || step.state !== 'held') return;
    this.pending.move(step, stateOfOpen(step.kind));
    step.start();
  }

  private startHeld(newest?: Pending): void {
    const { held } = this.pending.count;
    if (held === 0 || this.isReadOnly || this.replay.lacksOrderedStep) return;
    for (const step of held === 1 && newest?.state === 'held' ? [newest] : this.pending.all) {
      if (
        step.state === 'held' &&
        (step.call.parts || !this.replay.firstUnasked || this.replay.takeSubstitute())
      )
        this.start(step);
    }
  }

  private noteEnded(step: Pending, record: StepRecord): void {
    this.pending.move(step, 'ended');
    if (this.options.codec.isRefusedResult(record)) step.call.isExemptFromRetries = true;
    this.replay.noteWanted(record);
  }

  private close(): void {
    this.isClosed = true;
    this.patience.asyncWork.reset();
    clearTimeout(this.timer);
    this.onCaughtUp?.();
    this.onSettled?.();
  }

  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    // One result is given in each turn of the event loop, so that the handler reacts fully to it before the next.
    setImmediate(() => {
      this.isScheduled = false;
      if (!this.isClosed) this.tick();
    });
  }

  private tick(): void {
    clearTimeout(this.timer);
    this.unawaited.noteTurn();
    if (this.onSettled) return this.pending.count.running === 0 ? this.onSettled() : undefined;
    if (this.internalWork > 0) return;
    if (this.onCaughtUp && this.isCaughtUp) return this.onCaughtUp();
    if (this.returned && this.mayFinish()) return this.finish(this.returned);

    const next = this.replay.takeNext(this.pending.has);
    if (next) return this.give(next);
    const unordered = this.repositioning === undefined && this.replay.takeUnordered();
    if (unordered) return this.reposition(unordered);
    this.startHeld();
    if (this.pending.count.running === 0) this.handleStall();
  }

  private give(record: StepRecord): void {
    const { name, outcome } = record;
    const { codec } = this.options;
    const step = this.pending.remove(name);
    if (!step) return;
    if (name === this.repositioning) this.repositioning = undefined;
    const error = outcome === 'failed' ? codec.decodeError(record) : undefined;
    const value = error ? undefined : codec.decodeValue(record);
    const failure =
      outcome === 'succeeded' ? undefined : { error, wasSeenBefore: this.replay.wasGivenBefore(record) };
    if (name === step.call.name) this.failures.noteGiven(step.call, failure);
    this.unawaited.noteGiven(step, error !== undefined);
    this.patience.noteActivity();
    this.schedule();

    const wake = () => (error ? step.reject(error) : step.resolve(value));
    if (this.pending.count.waiting > 0) return this.patience.asyncWork.watch(wake);
    this.patience.asyncWork.reset();
    wake();
  }

  /** One at a time, so that a race among a fork's kept steps keeps its winner too. */
  private reposition(record: StepRecord): void {
    const { name } = record;
    const step = this.pending.get(name);
    if (!step || this.isReadOnly || !needsPosition(record)) return this.give(record);
    this.repositioning = name;
    this.pending.move(step, 'running');
    this.options.reposition?.(name);
  }

  private mayFinish(): boolean {
    if (this.replay.lacksBindingStep) return false;
    if (this.isReadOnly) return true;
    if (this.internalWork > 0 || this.unawaited.areUnfinished) return false;
    // A branch that was left running may be between two of its steps.
    return !this.unawaited.wereFound || this.patience.msWhileBusy() <= 0;
  }

  private finish(outcome: Success): void {
    const error = !this.isReadOnly && this.failures.unawaitedError;
    if (!error) {
      const { unread } = this.signalWaits;
      return this.end(unread.length > 0 ? { ...outcome, unreadWaits: unread } : outcome);
    }
    this.returned = undefined;
    void this.handlerThrew(error);
  }

  private get isCaughtUp(): boolean {
    return !(this.isReadOnly ? this.replay.lacksBindingStep : this.replay.lacksOrderedStep);
  }

  private handleStall(): void {
    const action = this.stalls.decide(this.onCaughtUp ? 'threw' : this.returned ? 'returned' : 'running');
    switch (action.type) {
      case 'wait':
        // Unreferenced, so that it does not count as the handler's own work.
        if (action.ms) this.timer = setTimeout(() => this.schedule(), action.ms).unref();
        return;
      case 'pass over':
        this.replay.passOver(action.record);
        return this.schedule();
      case 'fail step':
        return this.withdraw(action.name, new Error(`The step "${action.name}" failed.`));
      case 'end':
        if (this.returned && this.mayFinish()) return this.finish(this.returned);
        return this.onCaughtUp ? this.onCaughtUp() : this.end(action.outcome);
    }
  }
}
