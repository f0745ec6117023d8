import type { Assignment, Outcome, StepFailure, StepKind, StepRecord } from '#protocol';
import { LIMITS } from '#protocol/limits';
import { formatMegabytes } from '#util/text';
import { failure } from '../failure.js';
import { OwnWork } from './own-work.js';
import { Replay } from './replay.js';
import { fromStepFailure, stemsFrom } from './step-errors.js';
import { StepPromise } from './step-promise.js';

const PATIENCE_MS = 1000;
/** The share of its timeout for which a handler that is busy outside any step keeps its task from parking. */
const LINGER_SHARE = 0.9;
const WAITS_NAMED = 10;

/** A step that the handler has asked for and not yet been given. */
interface Pending {
  kind: StepKind;
  hasEnded: boolean;
  isAwaited: boolean;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** These take a moment, and the others may take days. */
const isBrief = (kind: StepKind) => kind === 'step' || kind === 'detach';

/**
 * One attempt's steps. It answers those that are recorded, starts the others, and parks the task once the handler
 * can do nothing but wait. A parked handler is simply never resumed, so nothing is thrown through its code.
 */
export class Journal {
  private readonly replay: Replay;
  /** Every step that the supervisor has. */
  private readonly known = new Map<string, StepRecord>();
  private readonly asked = new Set<string>();
  private readonly pending = new Map<string, Pending>();
  /** Steps that ended badly, each with the number that had been asked for by then. */
  private readonly setbacks: { name: string; error?: Error; asked: number }[] = [];
  private bytes = 0;
  private inFlight = 0;
  private waits = 0;
  private readonly ownWork = new OwnWork(() => this.schedule());
  private readonly began = performance.now();
  /** When the handler was first held up by a recorded step that it had not asked for. */
  private stalledAt?: number;
  private isScheduled = false;
  private timer?: NodeJS.Timeout;
  /** Set once the handler has thrown. */
  private onSettled?: () => void;
  private closed = false;

  /** `conclude` ends the attempt over the handler's head. */
  constructor(
    private readonly assignment: Assignment,
    private readonly conclude: (outcome: Outcome) => void,
  ) {
    const { steps = [], stepsSeen = 0 } = assignment;
    this.replay = new Replay(steps, stepsSeen);
    for (const record of steps) this.note(record);
  }

  get isRepeating(): boolean {
    return this.replay.isRepeating;
  }

  /** Calls `start` unless the supervisor has the step already. Its end must then come through `receive`. */
  ask<Value>(kind: StepKind, name: string, start: () => void): Promise<Value> {
    const objection = this.closed ? undefined : this.objectionTo(kind, name);
    if (objection) this.end(objection);
    if (this.closed || this.onSettled) return new Promise(() => undefined);

    const record = this.known.get(name);
    const state = { kind, hasEnded: typeof record?.position === 'number', isAwaited: false };
    const promise = new StepPromise<Value>((resolve, reject) => {
      this.pending.set(name, Object.assign(state, { resolve, reject }));
    });
    promise.ignoreRejection();
    promise.onAwaited = () => {
      state.isAwaited = true;
      this.ownWork.forget();
      this.schedule();
    };

    this.asked.add(name);
    this.replay.recall(name);
    if (!state.hasEnded) this.count(kind, 1);
    if (!record) start();
    this.schedule();
    return promise;
  }

  knows(name: string): boolean {
    return this.known.has(name);
  }

  /** Takes back a step whose function has done nothing, so that it can be asked for again. */
  withdraw(name: string, reason: Error): void {
    this.asked.delete(name);
    this.pending.get(name)?.reject(reason);
    this.pending.delete(name);
    this.count('step', -1);
    this.schedule();
  }

  /** Keeps the task from parking on some other wait while `work`, which is no step, is under way. */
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
    this.note(record);
    const pending = this.pending.get(record.name);
    if (pending) {
      pending.hasEnded = true;
      this.count(pending.kind, -1);
    }
    this.schedule();
  }

  /** Wakes the handler from every step, so that it can wind up. */
  abort(reason: unknown): void {
    if (this.closed) return;
    this.close();
    for (const pending of this.pending.values()) pending.reject(reason);
  }

  end(outcome: Outcome): void {
    this.close();
    this.conclude(outcome);
  }

  close(): void {
    this.closed = true;
    this.ownWork.forget();
    clearTimeout(this.timer);
    this.onSettled?.();
  }

  /**
   * For a handler that has thrown. It waits for the steps in flight, so that a retry need not pay for them again.
   * It gives the steps that a retry should run again: those whose failure the handler did not get past.
   */
  async afterThrow(thrown: unknown): Promise<string[]> {
    if (this.inFlight > 0 && !this.closed) await new Promise<void>((resolve) => (this.onSettled = resolve));
    const unseen = [...this.pending.keys()].filter((name) => this.known.get(name)?.outcome === 'failed');
    const fatal = this.setbacks.filter(
      ({ error, asked }) => asked === this.asked.size || (error && stemsFrom(thrown, error)),
    );
    return [...fatal.map(({ name }) => name), ...unseen];
  }

  private note(record: StepRecord): void {
    this.known.set(record.name, record);
    this.bytes += record.result?.length ?? 0;
  }

  private count(kind: StepKind, change: number): void {
    if (isBrief(kind)) this.inFlight += change;
    else this.waits += change;
  }

  private objectionTo(kind: StepKind, name: unknown): Outcome | undefined {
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
    if (this.asked.has(name)) {
      return conflict(`The step name "${name}" is used twice. In a loop, put the index into the name.`);
    }
    const recorded = this.known.get(name)?.kind;
    if (recorded && recorded !== kind) {
      return conflict(
        `The step "${name}" was recorded as ${recorded}, and is now ${kind}. Raise the agent's version when its steps change.`,
      );
    }
    if (!recorded && (this.asked.size >= LIMITS.steps || this.bytes > LIMITS.stepBytes)) {
      const limits = `${LIMITS.steps} steps and ${formatMegabytes(LIMITS.stepBytes)} of their results`;
      return failure('too_large', `A task may have ${limits}. Use child tasks, or artifacts.`, false);
    }
    return undefined;
  }

  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    // Each step gets a turn of its own, so that the handler has done all it can with one before it gets the next.
    setImmediate(() => {
      this.isScheduled = false;
      if (!this.closed) this.turn();
    });
  }

  private turn(): void {
    clearTimeout(this.timer);
    if (this.onSettled) return this.inFlight === 0 ? this.onSettled() : undefined;

    const { head } = this.replay;
    const pending = head && this.pending.get(head.name);
    if (head && pending) this.deliver(head, pending);
    else if (head) this.awaitRequestFor(head);
    else if (this.isBlocked()) this.park();
  }

  private deliver(record: StepRecord, pending: Pending): void {
    const { name, outcome, result } = record;
    const value: unknown = result ? JSON.parse(result) : undefined;
    const error = outcome === 'failed' ? fromStepFailure(value as StepFailure) : undefined;
    if (outcome !== 'succeeded') this.setbacks.push({ name, error, asked: this.asked.size });
    this.pending.delete(name);
    this.replay.advance();
    this.schedule();

    const wake = () => (error ? pending.reject(error) : pending.resolve(value));
    if (this.waits > 0) return this.ownWork.watch(wake);
    this.ownWork.forget();
    wake();
  }

  /**
   * The handler may be on its way to the step, through work that is not recorded. It gets twice as long as it took
   * the first time. After that it must have taken another path, and later steps go ahead.
   */
  private awaitRequestFor(head: StepRecord): void {
    if (!this.isBlocked() && ![...this.pending.values()].some(({ hasEnded }) => hasEnded)) return;
    this.stalledAt ??= this.elapsedMs;
    const expectedBy = Math.min(2 * (head.beganAfterMs ?? 0), this.assignment.timeoutMs / 2);
    const leftMs = Math.max(this.stalledAt, expectedBy) + PATIENCE_MS - this.elapsedMs;
    if (leftMs > 0) return this.scheduleIn(leftMs);
    this.replay.passOver(head);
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
    // Work that would run into the timeout may be no work at all, but a promise that some library never settles.
    const leftMs = this.assignment.timeoutMs * LINGER_SHARE - this.elapsedMs;
    if (leftMs > 0 && this.ownWork.isUnderWay) return this.scheduleIn(leftMs);
    const waits = [...this.pending].slice(0, WAITS_NAMED).map(([name, { kind }]) => ({ name, kind }));
    this.end({ kind: 'parked', seen: this.replay.latest, waits });
  }

  private scheduleIn(ms: number): void {
    this.timer = setTimeout(() => this.schedule(), ms);
  }
}
