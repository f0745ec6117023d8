import {
  type AgentMessage,
  type Assignment,
  describeIssues,
  type FailedOutcome,
  type Manifest,
  type Outcome,
  type Submission,
  type TaskInfo,
  type TaskRecord,
  type WaitReport,
} from '#protocol';
import { failure } from '#protocol/failure';
import { secretRedactor } from '#telemetry/redaction/kind-redactor';
import { redactEvent, redactOutcome } from '#telemetry/redaction/reports';
import { compileOutputSchema, compileSchema } from '#validation/schema-check';
import type { AttemptClient } from '../attempt-client.js';
import { RecentCredentials } from '../credentials.js';
import { execute, withinGrace } from '../executor.js';
import { RunningSteps } from '../journal/running-steps.js';
import type { Timing } from '../journal/timing.js';
import { handlerFor } from '../peers/handlers.js';
import { Reporter } from '../reporter.js';
import type { AttemptControl, Ending } from '../worker/agent.js';
import { Attempt } from '../worker/attempt.js';
import { EventLog } from './event-log.js';
import { InMemoryArtifacts } from './in-memory-artifacts.js';
import { InMemorySteps } from './in-memory-steps.js';
import type { Scheduler } from './scheduler.js';
import type { WaitResult } from './script.js';
import type { TrialAgent } from './trial-agents.js';

const SIMULATED_TIME: Timing = { backOff: () => Promise.resolve(), isPatient: false };

/** A worker restarts the host of a step that never stops. Here it can only be left running. */
const LONGEST_LINGER_MS = 2000;

export const CANCELLED = failure('cancelled', 'The task was cancelled.', false);

export type FinalOutcome = Extract<Outcome, { kind: 'succeeded' }> | FailedOutcome;

export interface TaskSpec extends Pick<TaskRecord, 'input' | 'inputs' | 'keySeed'> {
  agent: TrialAgent;
  info: Omit<TaskInfo, 'attempt'>;
  timeoutMs: number;
  maxAttempts: number;
  parent?: { task: InMemoryTask; step: string };
  /** The task that this one undoes. */
  origin?: InMemoryTask;
  /** Cancels it. */
  signal?: AbortSignal;
  onEnd?: (task: InMemoryTask) => void;
}

/** What a task needs from the rest of its trial. */
export interface TaskHost {
  scheduler: Scheduler;
  clientFor(task: InMemoryTask): AttemptClient;
  /** Calls `resolve` once it is known how the wait ends. Throws for a mistake in the test's script. */
  openWait(task: InMemoryTask, report: WaitReport, resolve: (result: WaitResult) => void): void;
  onParked(task: InMemoryTask): void;
  onEnded(task: InMemoryTask, outcome: FinalOutcome): void;
}

/** The JSON Schema checks, which the supervisor makes around a real attempt. */
export function mismatch(
  manifest: Pick<Manifest, 'input' | 'output'>,
  side: 'input' | 'output',
  json: string,
): FailedOutcome | undefined {
  const compile = side === 'input' ? compileSchema : compileOutputSchema;
  const issues = compile(manifest[side])(JSON.parse(json), side);
  return issues.length > 0 ? failure(`invalid_${side}`, describeIssues(issues), false) : undefined;
}

/** One task of a trial. It makes attempts until the task has ended, by the supervisor's rules. */
export class InMemoryTask {
  readonly steps: InMemorySteps;
  readonly log = new EventLog();
  /** Its own, so that no trial depends on one before it. */
  readonly recentCredentials = new RecentCredentials();
  readonly artifacts = new InMemoryArtifacts(() => this.reporter?.credentials?.redactor);
  /** The tasks that it asked for, and those of them that real agents run. */
  readonly requested: Submission[] = [];
  readonly children: InMemoryTask[] = [];
  outcome?: FinalOutcome;
  undo?: InMemoryTask;
  attempts = 0;
  /** Real time, in all its attempts. */
  ranForMs = 0;
  /** Since a step last succeeded. */
  private failures = 0;
  private attempt?: Attempt;
  private reporter?: Reporter;
  /** Resolves once the step functions that outlasted the last attempt have ended. */
  private stopped?: Promise<void>;
  private readonly cancel = () => this.end(CANCELLED);

  constructor(
    readonly spec: TaskSpec,
    private readonly host: TaskHost,
  ) {
    this.steps = new InMemorySteps(host.scheduler, () => this.enqueue());
    spec.signal?.addEventListener('abort', this.cancel);
  }

  get record(): TaskRecord {
    const { info, input, inputs, keySeed } = this.spec;
    return { task: { ...info, attempt: this.attempts }, input, inputs, keySeed, ...this.steps.history };
  }

  get assignment(): Assignment {
    const { info, origin, timeoutMs } = this.spec;
    const traceparent = `00-${info.traceId}-${info.traceId.slice(16)}-01`;
    return { ...this.record, origin: origin?.record, timeoutMs, token: 'test', traceparent };
  }

  enqueue(): void {
    this.host.scheduler.enqueue(() => this.runAttempt());
  }

  end(outcome: FinalOutcome): void {
    if (this.outcome) return;
    this.outcome = outcome;
    this.spec.signal?.removeEventListener('abort', this.cancel);
    this.steps.abandonWaits();
    if (this.attempt) this.steps.noteAttemptEnded();
    this.attempt?.abort();
    this.host.onEnded(this, outcome);
    this.spec.onEnd?.(this);
  }

  private async runAttempt(): Promise<void> {
    const stopped = this.stopped ?? this.spec.origin?.stopped;
    if (stopped) await withinGrace(stopped, AbortSignal.abort(), LONGEST_LINGER_MS);
    if (this.outcome) return;
    this.attempts++;
    const schemas = this.spec.info.handler === 'run' ? this.spec.agent.manifest : {};
    const outcome = mismatch(schemas, 'input', this.spec.input) ?? (await this.runHandler());
    if (outcome.kind !== 'succeeded') return this.moveAfter(redactOutcome(secretRedactor, outcome));
    const { output, successor } = outcome;
    const refused = successor
      ? mismatch(schemas, 'input', successor.input)
      : mismatch(schemas, 'output', output);
    this.moveAfter(refused ?? outcome);
  }

  private async runHandler(): Promise<Outcome> {
    const attempt = (this.attempt = new Attempt(this.assignment));
    if (this.spec.signal?.aborted) this.cancel();
    const began = performance.now();
    this.steps.noteAttemptBegan();
    const mistakes: unknown[] = [];
    const { outcome, stopped } = await attempt.run({ run: this.execute }, (message) => {
      try {
        this.receive(message, attempt);
      } catch (mistake) {
        mistakes.push(mistake);
        attempt.abort();
      }
    });
    this.attempt = undefined;
    this.stopped = stopped;
    this.ranForMs += performance.now() - began;
    if (mistakes.length > 0) throw mistakes[0];
    return outcome;
  }

  private readonly execute = async (assignment: Assignment, control: AttemptControl): Promise<Ending> => {
    const running = new RunningSteps();
    this.log.beginAttempt();
    this.reporter = new Reporter(control.onMessage);
    const outcome = await execute(handlerFor(this.spec.agent.definition, assignment), assignment, {
      signal: control.signal,
      inbox: control.inbox,
      reporter: this.reporter,
      openClient: () => Promise.resolve(this.host.clientFor(this)),
      running,
      timing: SIMULATED_TIME,
      recentCredentials: this.recentCredentials,
    });
    return { outcome, stopped: running.stoppedAfter(outcome, control.signal) };
  };

  private receive(message: AgentMessage, { inbox }: Attempt): void {
    if (
      message.type === 'log' ||
      message.type === 'progress' ||
      message.type === 'text' ||
      message.type === 'reset'
    )
      return this.log.add(redactEvent(secretRedactor, message));
    // A cancelled task's attempt can store nothing more.
    if (this.outcome) return;
    if (message.type === 'wait')
      return this.host.openWait(this, message, this.steps.openWait(message, inbox));
    if (message.type === 'begin') this.noteUndoable(message.name, false);
    if (message.type === 'step' && !message.failed) this.log.keepText();
    this.steps.record(message, inbox);
  }

  private noteUndoable(step: string, hasChildren: boolean): void {
    this.steps.noteUndoable(step, hasChildren);
    const { parent } = this.spec;
    parent?.task.noteUndoable(parent.step, true);
  }

  private moveAfter(outcome: Outcome): void {
    if (this.outcome) return;
    this.steps.noteAttemptEnded(outcome.kind === 'failed' ? outcome.given : undefined);
    switch (outcome.kind) {
      case 'succeeded':
        return this.end(outcome);
      case 'failed':
        return this.retryOrEnd(outcome);
      case 'parked':
        this.log.keepText();
        return this.host.onParked(this);
      case 'diverged':
        throw divergenceOf(this, outcome.message);
      case 'lost':
      case 'released':
        this.log.voidText();
        return this.enqueue();
    }
  }

  private retryOrEnd(outcome: FailedOutcome): void {
    this.failures = (this.steps.hasProgressed ? 0 : this.failures) + 1;
    const isRetried = outcome.retryable && this.failures < this.spec.maxAttempts;
    this.steps.noteFailure(outcome, { isRetried });
    if (!isRetried) return this.end(outcome);
    this.log.voidText();
    this.enqueue();
  }
}

export const divergenceOf = ({ spec }: InMemoryTask, message: string) =>
  new Error(`The replay of "${spec.info.agent}" has diverged. ${message}`);
