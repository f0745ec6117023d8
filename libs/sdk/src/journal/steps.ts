import { AsyncLocalStorage } from 'node:async_hooks';
import type { Assignment, Shortfall, StepRecord, WaitKind } from '#protocol';
import { LIMITS } from '#protocol/limits';
import { encodeJson } from '../encode.js';
import { AttemptError, describeThrown, failure } from '../failure.js';
import type { Reporter } from '../reporter.js';
import type { Journal } from './journal.js';

export interface StepContext {
  /** The same in every attempt. Give it to the service that the step calls. */
  readonly idempotencyKey: string;
}

interface RunningStep {
  steps: Steps;
  name: string;
  key: string;
  isOver: boolean;
  /** How often each name has been used for a step inside it. */
  inner: Map<string, number>;
}

/** Thrown by a step's function, before it has had any effect, when a budget is exhausted. */
export class OutOfBudget extends Error {
  constructor(readonly shortfall: Shortfall) {
    super('A budget has no room for the model call.');
  }
}

const running = new AsyncLocalStorage<RunningStep>();

const METHODS = {
  signal: 'waitFor',
  approval: 'approve',
  budget: 'llm',
  sleep: 'sleep',
  call: 'call',
  map: 'map',
  detach: 'detach',
  ask: 'ask',
};

/** Starts one attempt's steps: runs a function here, or asks the supervisor to open a wait. */
export class Steps {
  /** Results that are reported and not yet stored. The supervisor does not send them back. */
  private readonly results = new Map<string, string>();

  constructor(
    private readonly journal: Journal,
    private readonly assignment: Assignment,
    private readonly reporter: Reporter,
    private readonly signal: AbortSignal,
  ) {}

  /** The name of the step whose function is running now, if any. */
  get current(): string | undefined {
    const step = running.getStore();
    return step?.steps === this && !step.isOver ? step.name : undefined;
  }

  run<Value>(name: string, work: (context: StepContext) => Value | Promise<Value>): Promise<Value> {
    if (typeof (work as unknown) !== 'function') {
      this.journal.end(
        failure(
          'step_conflict',
          'ctx.step takes a name and then a function, such as () => fetch(url).',
          false,
        ),
      );
    }
    const outer = running.getStore();
    if (outer && this.current !== undefined) return this.runInside(outer, name, work);
    if (this.signal.aborted) return this.rejectAborted();
    return this.journal.request('step', name, () => void this.perform(name, work));
  }

  wait<Value>(kind: WaitKind, name: string, request: object): Promise<Value> {
    const { current } = this;
    if (current !== undefined) {
      const message = `ctx.${METHODS[kind]}("${name}") is inside the step "${current}", which cannot be resumed halfway. Move it out.`;
      this.journal.end(failure('step_conflict', message, false));
    }
    if (this.signal.aborted) return this.rejectAborted();
    return this.journal.request(kind, name, () => {
      try {
        const json = encodeJson(request, `The request of the step "${name}"`, LIMITS.mapBytes);
        this.reporter.record({ type: 'wait', kind, name, request: json });
      } catch (thrown) {
        this.journal.end(failure('invalid_input', describeThrown(thrown).message, false));
      }
    });
  }

  /**
   * As `run`, but if `work` throws `OutOfBudget` the step is not recorded: the task waits for budget and tries again.
   */
  async runWithinBudget<Value>(name: string, work: () => Promise<Value>): Promise<Value> {
    for (let pauses = 1; ; pauses++) {
      const pause = `${name} (budget ${pauses})`;
      let shortfall = {};
      try {
        if (!this.journal.isRecorded(pause)) return await this.run(name, work);
      } catch (thrown) {
        if (!(thrown instanceof OutOfBudget)) throw thrown;
        shortfall = thrown.shortfall;
      }
      if (this.current !== undefined) {
        const message = `A budget is spent, and the task cannot pause inside the step "${this.current}". Raise the budget and retry.`;
        throw new AttemptError('budget_exhausted', message, false);
      }
      await this.wait('budget', pause, shortfall);
    }
  }

  isRecorded(name: string): boolean {
    return this.journal.isRecorded(name);
  }

  withoutParking<Result>(work: Promise<Result>): Promise<Result> {
    return this.journal.withoutParking(work);
  }

  receive(record: StepRecord): void {
    record.result = this.results.get(record.name) ?? record.result;
    this.results.delete(record.name);
    this.journal.receive(record);
  }

  private rejectAborted(): Promise<never> {
    const rejection = Promise.reject(this.signal.reason as Error);
    rejection.catch(() => undefined);
    return rejection;
  }

  /** A nested step is not recorded, since replay skips the outer one. It still gets its own idempotency key. */
  private async runInside<Value>(
    outer: RunningStep,
    name: string,
    work: (context: StepContext) => Value | Promise<Value>,
  ): Promise<Value> {
    const uses = (outer.inner.get(name) ?? 0) + 1;
    outer.inner.set(name, uses);
    return this.within(name, `${outer.key}/${encodeURIComponent(name)}/${uses}`, work);
  }

  private async within<Value>(
    name: string,
    key: string,
    work: (context: StepContext) => Value | Promise<Value>,
  ): Promise<Value> {
    const step: RunningStep = { steps: this, name, key, isOver: false, inner: new Map() };
    try {
      return await running.run(step, work, { idempotencyKey: key });
    } finally {
      step.isOver = true;
    }
  }

  private async perform(name: string, work: (context: StepContext) => unknown): Promise<void> {
    const began = performance.now();
    let result: string;
    let failed = false;
    try {
      const value = await this.within(name, `${this.assignment.task.id}:${encodeURIComponent(name)}`, work);
      result = this.journal.codec.encodeValue(name, value);
    } catch (thrown) {
      // An abort is not the step's own failure, so nothing is recorded.
      if (this.signal.aborted) return;
      if (thrown instanceof OutOfBudget) return this.journal.withdraw(name, thrown);
      [result, failed] = [this.journal.codec.encodeError(thrown), true];
    }
    this.results.set(name, result);
    this.reporter.record({ type: 'step', name, result, failed, ms: performance.now() - began });
  }
}
