import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Assignment, Outcome, Usage } from '#protocol';
import { attemptKey } from '#protocol/attempt-key';
import { type Dependencies, execute, type Handler } from '#sdk/executor';
import { RunningSteps } from '#sdk/journal/running-steps';
import { Reporter } from '#sdk/reporter';
import { StepInbox } from '#sdk/step-inbox';
import { redactOutcome } from '#telemetry/redaction/reports';
import { withRefusedAddon } from './addons.js';
import type { AgentModule } from './agent-module.js';
import { send } from './channel.js';
import { announceCredential } from './credential-notices.js';

const current = new AsyncLocalStorage<RunningAttempt>();

/** The attempt whose handler set off the code that is running now, if any did. */
export const currentAttempt = () => current.getStore();

/** An output may be only the start of that reply. A failure would use up a try, and have the last reply paid for again. */
function excused(outcome: Outcome): Outcome {
  const isOwnFailure = outcome.kind === 'failed' && outcome.error.code === 'agent_error' && outcome.retryable;
  if (outcome.kind !== 'succeeded' && !isOwnFailure) return outcome;
  return { kind: 'lost', message: "The supervisor went away in the middle of a model's reply." };
}

interface Hooks {
  onAbandoned?: Dependencies['onAbandoned'];
  beforeEnd?: () => Promise<void>;
}

/** One attempt in this process. */
export class RunningAttempt {
  readonly key: string;
  readonly reporter = new Reporter((message) => send({ type: 'message', key: this.key, message }));
  readonly inbox = new StepInbox();
  ended = false;
  /** The supervisor broke off a model's reply, and the handler has made no call since. */
  isCutOff = false;
  /** Set if steps were still running at its end. It resolves once they have stopped. */
  stopped?: Promise<void>;
  private readonly running = new RunningSteps();
  private readonly controller = new AbortController();
  private readonly cpuBefore?: NodeJS.CpuUsage;

  constructor(readonly assignment: Assignment) {
    const { id, attempt, mode } = assignment.task;
    this.key = attemptKey({ taskId: id, attempt });
    if (mode === 'dynamic') this.cpuBefore = process.cpuUsage();
  }

  async run(module: AgentModule, handler: Handler, { onAbandoned, beforeEnd }: Hooks): Promise<void> {
    const { reporter, inbox, running } = this;
    const openClient = () => module.attemptClient(this.assignment.token);
    const dependencies = {
      signal: this.controller.signal,
      reporter,
      inbox,
      openClient,
      running,
      onAbandoned,
      onCredential: announceCredential,
    };
    const outcome = await current.run(this, () => execute(handler, this.assignment, dependencies));
    await beforeEnd?.();
    // Node reports a rejection that the handler leaked only at the end of this turn.
    await nextTurn();
    this.end(outcome);
  }

  get isAborted(): boolean {
    return this.controller.signal.aborted;
  }

  abort(why: string): void {
    current.run(this, () => this.controller.abort(new DOMException(why, 'AbortError')));
  }

  /** Only the first call has an effect. */
  end(given: Outcome): void {
    if (this.ended) return;
    // A crash or a leaked rejection ends it from outside the executor.
    const credentials = this.reporter.credentials?.redactor;
    const redacted = credentials ? redactOutcome(credentials, given) : given;
    const outcome = this.isCutOff ? excused(redacted) : redacted;
    this.ended = true;
    this.reporter.close();
    if (outcome.kind === 'failed' && outcome.error.code === 'agent_error')
      outcome.error.message = withRefusedAddon(outcome.error.message);
    const { key } = this;
    this.stopped = this.running
      .stoppedAfter(outcome, this.controller.signal)
      ?.then(() => send({ type: 'stopped', key }));
    send({ type: 'end', key, outcome, usage: this.usage(), lingers: this.stopped && true });
  }

  private usage(): Usage | undefined {
    if (!this.cpuBefore) return undefined;
    const { user, system } = process.cpuUsage(this.cpuBefore);
    return { cpuMs: (user + system) / 1000, memoryBytes: process.memoryUsage.rss() };
  }
}
