import type { Outcome, Shortfall, StepRecord, TaskRecord, WaitKind } from '#protocol';
import { failure } from '#protocol/failure';
import { splitAnnotated } from '#protocol/annotated-result';
import { LIMITS } from '#protocol/limits';
import { redactStepFailure } from '#telemetry/redaction/reports';
import { retryDelay } from '#util/backoff';
import type { AttemptCredentials } from '../credentials.js';
import { encodeJson } from '../encode.js';
import { describeThrown, isRetryable } from '../failure.js';
import type { Reporter } from '../reporter.js';
import { addInnerSteps } from './inner-steps.js';
import type { Journal } from './journal.js';
import type { RunningSteps } from './running-steps.js';
import { addPart, partName, type StepCall } from '#protocol/replay/step-call';
import type { StepCodec } from './step-codec.js';
import type { StepPolicy } from './step-options.js';
import type { StepPromise } from './step-promise.js';
import { CREDENTIAL_IN_NAME, PREFACES } from '#protocol/replay/step-rules';
import { StepTimeout, type StepTry, tryOnce } from './step-try.js';
import type { Timing } from './timing.js';

/** A backoff parks the task if it is this long, or takes this share of the attempt's timeout. */
const LONG_BACKOFF_MS = 10_000;
const LONG_BACKOFF_SHARE = 0.1;
/** How long the next try waits here for one that ignores its timeout. After that, it waits in the queue. */
const STOP_GRACE_MS = 5000;

/** Not by `Promise.race`, which would count as the handler's. */
const outlastsGrace = ({ stopped }: StepTimeout) =>
  new Promise<boolean>((resolve) => {
    setTimeout(resolve, STOP_GRACE_MS, true).unref();
    void stopped.then(() => resolve(false));
  });

/** Thrown by a step's function, before it has had any effect, when a budget is exhausted. */
export class OutOfBudget extends Error {
  constructor(readonly shortfall: Shortfall) {
    super('A budget has no room for the model call.');
  }
}

/** A try has failed, and another will follow. */
class TryFailed extends Error {
  constructor(
    readonly thrown: unknown,
    readonly ms: number,
    readonly isStillRunning: boolean,
  ) {
    super('The step will be tried again.');
  }
}

export interface RunnerDependencies {
  record: TaskRecord;
  journal: Journal;
  codec: StepCodec;
  reporter: Reporter;
  credentials: AttemptCredentials;
  running: RunningSteps;
  signal: AbortSignal;
  timing: Timing;
  timeoutMs: number;
  /** Ends the attempt for a fault in the code. */
  fail: (outcome: Outcome) => void;
}

/** Does what a step needs that is not recorded: runs its function here, or asks the supervisor to open a wait. */
export class StepRunner {
  /** Results that are reported and not yet stored. The supervisor does not send them back. */
  private readonly results = new Map<string, string>();
  /** Steps with `undo` that wait for the supervisor to store that they have begun. */
  private readonly beginnings = new Map<string, () => void>();
  private readonly begun: Set<string>;

  constructor(private readonly deps: RunnerDependencies) {
    this.begun = new Set(deps.record.past?.undoable.map(({ name }) => name));
  }

  once<Value>(call: StepCall, stepTry: StepTry, { delayMs = 0, isLast = true } = {}): StepPromise<Value> {
    const { journal } = this.deps;
    const askedAfter = journal.replay.given;
    return journal.request(
      call,
      'step',
      call.name,
      () => void this.perform(stepTry, { askedAfter, delayMs, isLast }),
    );
  }

  wait<Value>(call: StepCall, kind: WaitKind, name: string, request: object): StepPromise<Value> {
    const { journal, reporter, credentials } = this.deps;
    const askedAfter = journal.replay.given;
    return journal.request(call, kind, name, () => {
      if (credentials.redactor?.isDistinctlyIn(name)) return journal.end(CREDENTIAL_IN_NAME);
      try {
        const json = encodeJson(request, `The request of the step "${name}"`, LIMITS.mapBytes);
        credentials.assertNotIn(json, 'request', 'invalid_input', PREFACES.request(name));
        reporter.record({ type: 'wait', kind, name, request: json, askedAfter });
      } catch (thrown) {
        journal.end(failure('invalid_input', describeThrown(thrown).message, false));
      }
    });
  }

  hasFailedTries(name: string): boolean {
    return this.isRecorded(partName(name, 'try 1'));
  }

  /** Each failed try is recorded as a step of its own, so a crash or a wait gives the step no more of them. */
  async withRetries<Value>(call: StepCall, stepTry: StepTry, policy: StepPolicy): Promise<Value> {
    const { name } = call;
    const longMs = Math.min(LONG_BACKOFF_MS, this.deps.timeoutMs * LONG_BACKOFF_SHARE);
    let delayMs = 0;
    for (let tries = 1; ; tries++) {
      let failed: TryFailed | undefined;
      stepTry.tries = tries;
      try {
        if (!this.isRecorded(partName(name, `try ${tries}`)))
          return await this.once<Value>(call, stepTry, { delayMs, isLast: tries >= policy.attempts });
      } catch (thrown) {
        if (!(thrown instanceof TryFailed)) throw thrown;
        failed = thrown;
      }
      await this.recordTry(call, addPart(call, `try ${tries}`), failed);

      delayMs = retryDelay(tries, policy.backoffMs);
      const hasGoneOn = this.isRecorded(name) || this.isRecorded(partName(name, `try ${tries + 1}`));
      if (this.isRecorded(partName(name, `backoff ${tries}`)) || (delayMs >= longMs && !hasGoneOn)) {
        await this.wait(call, 'sleep', addPart(call, `backoff ${tries}`), {
          duration: Math.min(delayMs, LIMITS.durationMs),
        });
        delayMs = 0;
      }
    }
  }

  /** If the function throws `OutOfBudget` the step is not recorded: the task waits for budget and tries again. */
  async withinBudget<Value>(call: StepCall, stepTry: StepTry): Promise<Value> {
    for (let pauses = 1; ; pauses++) {
      let shortfall = {};
      try {
        if (!this.isRecorded(partName(call.name, `budget ${pauses}`)))
          return await this.once<Value>(call, stepTry);
      } catch (thrown) {
        if (!(thrown instanceof OutOfBudget)) throw thrown;
        shortfall = thrown.shortfall;
      }
      await this.wait(call, 'budget', addPart(call, `budget ${pauses}`), shortfall);
    }
  }

  receive(record: StepRecord): void {
    if (record.position === null) return this.beginnings.get(record.name)?.();
    record.result = this.results.get(record.name) ?? record.result;
    this.results.delete(record.name);
    this.deps.journal.receive(record);
  }

  private isRecorded(name: string): boolean {
    return this.deps.journal.replay.recordOf(name) !== undefined;
  }

  private async recordTry(call: StepCall, name: string, failed: TryFailed | undefined): Promise<void> {
    const { journal, signal } = this.deps;
    const askedAfter = journal.replay.given;
    const report = () =>
      this.report(name, this.encodeError(failed?.thrown), true, failed?.ms ?? 0, askedAfter);
    await journal.request(call, 'step', name, report).catch(() => signal.throwIfAborted());
    if (failed?.isStillRunning) {
      const message = `The step "${call.name}" went on running after its timeout, so its next try waits until it has stopped.`;
      await journal.settle();
      journal.end({ kind: 'released', message });
    }
  }

  private async perform(
    stepTry: StepTry,
    { askedAfter, delayMs, isLast }: { askedAfter: number; delayMs: number; isLast: boolean },
  ): Promise<void> {
    const { journal, reporter, credentials, running, signal, timing } = this.deps;
    const { name, hasUndo } = stepTry;
    if (credentials.redactor?.isDistinctlyIn(name)) return journal.end(CREDENTIAL_IN_NAME);
    if (hasUndo && !this.begun.has(name)) await this.begin(name);
    if (delayMs > 0) await timing.backOff(delayMs, signal).catch(() => undefined);
    if (journal.isClosed) return;

    const began = performance.now();
    try {
      const result = this.encodeValue(stepTry, await tryOnce(stepTry, running, signal));
      this.report(
        name,
        addInnerSteps(result, stepTry.innerNames),
        false,
        performance.now() - began,
        askedAfter,
      );
    } catch (thrown) {
      // An abort is not the step's own failure, so nothing is recorded.
      if (signal.aborted) return;
      const ms = performance.now() - began;
      const isFinal = isLast || !isRetryable(thrown);
      reporter.voidTextOf(stepTry.latest, { isFinal });
      if (thrown instanceof OutOfBudget) return journal.withdraw(name, thrown);
      if (isFinal) return this.report(name, this.encodeError(thrown), true, ms, askedAfter);
      const isStillRunning = thrown instanceof StepTimeout && (await outlastsGrace(thrown));
      journal.withdraw(name, new TryFailed(thrown, ms, isStillRunning));
    }
  }

  private encodeValue({ name, isModelCall }: StepTry, value: unknown): string {
    const { codec, credentials } = this.deps;
    const result = codec.encodeValue(name, value);
    if (!credentials.redactor || isModelCall) return result;
    credentials.assertNotIn(splitAnnotated(result).view, 'result', 'invalid_output', PREFACES.result(name));
    return result;
  }

  private encodeError(thrown: unknown): string {
    const { codec, credentials } = this.deps;
    const json = codec.encodeError(thrown);
    return credentials.redactor ? redactStepFailure(credentials.redactor, json) : json;
  }

  /** Its function starts only then, so no effect can come before the record that it may need undoing. */
  private async begin(name: string): Promise<void> {
    await new Promise<void>((resolve) => {
      this.beginnings.set(name, resolve);
      this.deps.reporter.record({ type: 'begin', name });
    });
    this.beginnings.delete(name);
    this.begun.add(name);
  }

  private report(name: string, result: string, failed: boolean, ms: number, askedAfter: number): void {
    this.results.set(name, result);
    this.deps.reporter.record({ type: 'step', name, result, failed, ms, askedAfter });
  }
}
