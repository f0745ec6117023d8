import type { Outcome, StepRecord, WaitKind } from '#protocol';
import { retryDelay } from '#util/backoff';
import { AttemptError, failureFrom, isRetryable } from '../failure.js';
import { indexInnerSteps } from './inner-steps.js';
import type { Journal } from './journal.js';
import { Patches } from './patches.js';
import { partName, type StepCall } from '#protocol/replay/step-call';
import { StepKeys } from '#protocol/replay/step-keys';
import {
  ONE_TRY,
  policyOf,
  problemWithStep,
  type StepOptions,
  type StepPolicy,
  type StepWork,
} from './step-options.js';
import { StepPromise } from './step-promise.js';
import { changedMap, conflict, nameViolation, repeatOfInnerStep } from '#protocol/replay/step-rules';
import { OutOfBudget, type RunnerDependencies, StepRunner } from './step-runner.js';
import { type RunningStep, scopes } from './step-scope.js';
import { StepTimeout, type StepTry, tryOnce } from './step-try.js';

const METHODS: Partial<Record<WaitKind, string>> = { signal: 'waitFor', approval: 'approve' };

/** For a step of an attempt that is over. */
const never = <Value>() => new Promise<Value>(() => undefined);

/** The steps that one run of a handler asks for. */
export class Steps {
  readonly keys: StepKeys;
  /** By name, the `undo` of each step that has one. Kept only by a replay that starts nothing. */
  readonly undos = new Map<string, NonNullable<StepOptions['undo']>>();
  private readonly journal: Journal;
  private readonly runner: StepRunner;
  private patches?: Patches;
  private outerOf?: (name: string) => string | undefined;

  constructor(private readonly deps: RunnerDependencies) {
    this.journal = deps.journal;
    this.keys = new StepKeys(deps.record);
    this.runner = new StepRunner(deps);
  }

  /** The step whose function is running now, if any. */
  get current(): RunningStep | undefined {
    const scope = scopes.getStore();
    return scope?.running === this.deps.running && !scope.step?.isOver ? scope.step : undefined;
  }

  /** Whether the handler is being replayed only to look at it, so that it must have no effect. */
  get isReadOnly(): boolean {
    return this.journal.isReadOnly && !this.current;
  }

  /** `key` replaces the idempotency key that the step would have. */
  run<Value>(
    name: string,
    work: StepWork<Value>,
    options?: StepOptions<Value>,
    key?: string,
  ): Promise<Value> {
    const problem = problemWithStep(work, options);
    if (problem) return this.fail(conflict(problem));
    const outer = this.current;
    if (outer) return this.runInside(outer, name, work, options);

    return this.withCall(name, (call) => {
      const hasUndo = options?.undo !== undefined;
      if (options?.undo && this.journal.isReadOnly) this.undos.set(name, options.undo.bind(options));
      const stepTry = { name, key: () => key ?? this.keys.of(name), work, hasUndo };
      const isPlain = (options?.retry ?? options?.timeout) === undefined;
      if (isPlain && !(this.deps.record.steps && this.runner.hasFailedTries(name)))
        return this.runner.once(call, stepTry);
      return StepPromise.of(this.runWithPolicy<Value>(call, stepTry, options));
    });
  }

  /** Fails the task if the step is new, and yet has run inside a recorded one. Otherwise it gives undefined. */
  refuseRepeat(name: string): Promise<never> | undefined {
    const { steps } = this.deps.record;
    if (!steps || nameViolation(name) || this.current || this.journal.isReadOnly || this.isRecorded(name))
      return undefined;
    const outer = (this.outerOf ??= indexInnerSteps(steps))(name);
    return outer === undefined ? undefined : this.fail(repeatOfInnerStep(name, outer));
  }

  /** For a model call. As `run`, but if `work` throws `OutOfBudget` the task waits for budget and tries again. */
  runWithinBudget<Value>(name: string, work: () => Promise<Value>): Promise<Value> {
    const outer = this.current;
    if (!outer) {
      const stepTry = { name, key: () => this.keys.of(name), work, hasUndo: false, isModelCall: true };
      return (
        this.refuseRepeat(name) ??
        this.withCall(name, (call) => StepPromise.of(this.runner.withinBudget<Value>(call, stepTry)))
      );
    }
    return this.runInside(outer, name, work).catch((thrown: unknown) => {
      if (!(thrown instanceof OutOfBudget)) throw thrown;
      const message = `A budget is spent, and the task cannot pause inside the step "${outer.name}". Raise the budget and retry.`;
      throw new AttemptError('budget_exhausted', message, false);
    });
  }

  wait<Value>(kind: WaitKind, name: string, request: object): Promise<Value> {
    if (this.current) return this.refuseInside(`ctx.${METHODS[kind] ?? kind}("${name}")`);
    return this.withCall(name, (call) => this.runner.wait(call, kind, name, request));
  }

  noteFramework(): void {
    this.journal.patience.isInFramework = true;
  }

  /** Ends the attempt as if the handler had thrown this, from where a framework would catch it. */
  failTask(error: unknown): Promise<never> {
    if (this.current) return this.fail(failureFrom(error));
    void this.journal.handlerThrew(error);
    return never();
  }

  /** For a tool call: an error of the step that passes the test goes to the model, so no retry may run the step again. */
  acceptFailure(name: string, test: (error: Error) => boolean): void {
    if (!this.current) this.journal.failures.acceptFailure(name, test);
  }

  /** `wait` is the promise that the handler gets. */
  watchSignal<Result>(name: string, wait: Promise<Result>): Promise<Result> {
    return this.journal.signalWaits.add(name, wait);
  }

  checkMap<Result>(name: string, count: number, results: Result[]): Promise<Result[]> {
    const { askedAfter, rule } = this.journal.replay.recordOf(name) ?? {};
    // 0.1.0 reported no `askedAfter`, and an upgrade must not stop its tasks.
    const isExempt = askedAfter === undefined || rule === 'skipped' || this.journal.isReadOnly;
    if (results.length === count || isExempt) return Promise.resolve(results);
    return this.fail(changedMap(name, results.length, count));
  }

  patch(name: string): Promise<boolean> {
    if (this.current) return this.refuseInside(`ctx.patch("${name}")`);
    const violation = nameViolation(name) ?? nameViolation(`patch ${name}`);
    if (violation) return this.fail(violation);
    if (this.deps.signal.aborted) return this.rejectAborted();
    if (this.journal.isClosed) return never();
    this.patches ??= new Patches(this.journal, this.deps.record.past, this.deps.reporter);
    return this.patches.answer(`patch ${name}`);
  }

  isRecorded(name: string): boolean {
    return this.journal.replay.recordOf(name) !== undefined;
  }

  /** A recorded result, without asking for its step. */
  peek(name: string): unknown {
    const record = this.journal.replay.recordOf(name);
    return record?.outcome === 'succeeded' ? this.deps.codec.decodeValue(record) : undefined;
  }

  /** Stops the task, for a replay that cannot go on safely. */
  diverge(step: string, message: string): Promise<never> {
    return this.fail({ kind: 'diverged', step, message });
  }

  /** Whether the step is recorded, or a failed try of it is. */
  hasRecordOf(name: string): boolean {
    return this.isRecorded(name) || this.runner.hasFailedTries(name);
  }

  /** Whether the model call is recorded, or a wait for its budget is. */
  hasBegunModelCall(name: string): boolean {
    return this.isRecorded(name) || this.isRecorded(partName(name, 'budget 1'));
  }

  /** For the SDK's own work between steps. */
  withoutParking<Result>(work: Promise<Result>): Promise<Result> {
    return this.current ? work : this.journal.withoutParking(work);
  }

  /** Says why this replay may differ from the first run, in case it does. */
  noteCauseOfDivergence(cause: string): void {
    this.journal.stalls.causeOfDivergence ??= cause;
  }

  receive(record: StepRecord): void {
    this.runner.receive(record);
    this.patches?.receive(record);
  }

  private withCall<Value>(name: string, ask: (call: StepCall) => StepPromise<Value>): Promise<Value> {
    if (this.deps.signal.aborted) return this.rejectAborted();
    const call = this.journal.beginCall(name);
    return call ? this.journal.watch(call, ask(call)) : never();
  }

  private async runWithPolicy<Value>(
    call: StepCall,
    stepTry: StepTry,
    options: StepOptions = {},
  ): Promise<Value> {
    call.isExemptFromRetries ||= options.retry !== undefined;
    const policy = await this.journal.withoutParking(this.policyOf(call.name, options));
    return this.runner.withRetries(call, { timeoutMs: policy.timeoutMs, ...stepTry }, policy);
  }

  /** A wrong option is a fault in the code, so no `catch` gets it. */
  private policyOf(name: string, options: StepOptions): Promise<StepPolicy> {
    return policyOf(name, options).catch((thrown: unknown) => this.fail(failureFrom(thrown)));
  }

  /** A step inside another is not recorded, since a replay skips the outer one. It still gets a key of its own. */
  private async runInside<Value>(
    outer: RunningStep,
    name: string,
    work: StepWork<Value>,
    options?: StepOptions<Value>,
  ): Promise<Value> {
    if (options?.undo) return this.refuseInside(`The step "${name}", which has \`undo\`,`);
    const { reporter, running, signal, timing } = this.deps;
    if (!nameViolation(name)) (outer.recorded.innerNames ??= new Set()).add(name);
    outer.inner ??= new Map();
    const use = (outer.inner.get(name) ?? 0) + 1;
    outer.inner.set(name, use);
    const key = () => this.keys.inside(outer.key(), name, use);
    const { attempts, backoffMs, timeoutMs } = options ? await this.policyOf(name, options) : ONE_TRY;
    for (let tries = 1; ; tries++) {
      const stepTry: StepTry<Value> = { name, key, work, hasUndo: false, timeoutMs, outer };
      try {
        return await tryOnce(stepTry, running, signal);
      } catch (thrown) {
        const isFinal = tries >= attempts || !isRetryable(thrown);
        if (!signal.aborted) reporter.voidTextOf(stepTry.latest, { isFinal });
        if (isFinal) throw thrown;
        if (thrown instanceof StepTimeout) await thrown.stopped;
        await timing.backOff(retryDelay(tries, backoffMs), signal);
      }
    }
  }

  private refuseInside(what: string): Promise<never> {
    const message = `${what} is inside the step "${this.current?.name ?? ''}", which cannot be resumed halfway. Move it out.`;
    return this.fail(conflict(message));
  }

  private fail(outcome: Outcome): Promise<never> {
    this.deps.fail(outcome);
    return never();
  }

  private rejectAborted(): Promise<never> {
    const rejection = Promise.reject(this.deps.signal.reason as Error);
    rejection.catch(() => undefined);
    return rejection;
  }
}
