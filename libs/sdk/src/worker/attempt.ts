import { SpanKind } from '@opentelemetry/api';
import type { AgentMessage, Assignment, Outcome } from '#protocol';
import { failure } from '#protocol/failure';
import { agentSpan, closeSpan, log, openSpan } from '#telemetry';
import { formatDuration } from '#util/text';
import { failureFrom } from '../failure.js';
import { StepInbox } from '../step-inbox.js';
import type { Ending, LoadedAgent } from './agent.js';

function errorCodeOf(outcome: Outcome): string | undefined {
  if (outcome.kind === 'succeeded' || outcome.kind === 'parked') return undefined;
  if (outcome.kind === 'diverged') return outcome.kind;
  return outcome.kind === 'failed' ? outcome.error.code : 'worker_lost';
}

/** One attempt on a worker, wherever its agent runs: its clock, its span, and the means to stop it. */
export class Attempt {
  readonly inbox = new StepInbox();
  private readonly controller = new AbortController();
  /** Set when the attempt is stopped from outside. It overrides whatever the handler then returns. */
  private forcedOutcome?: Outcome;

  constructor(private readonly assignment: Assignment) {}

  /** Never rejects. */
  async run(agent: Pick<LoadedAgent, 'run'>, onMessage: (message: AgentMessage) => void): Promise<Ending> {
    const { task, timeoutMs, traceparent } = this.assignment;
    const span = openSpan(agentSpan(task), SpanKind.INTERNAL, traceparent);
    const timer = setTimeout(() => this.timeOut(), timeoutMs);
    const control = { signal: this.controller.signal, inbox: this.inbox, onMessage };
    const ending = await agent
      .run({ ...this.assignment, traceparent: span.traceparent }, control)
      .catch((error: unknown): Ending => ({ outcome: failureFrom(error, 'The attempt could not be run: ') }));
    clearTimeout(timer);

    // A released attempt never began, and so cannot have timed out.
    const outcome =
      ending.outcome.kind === 'released' ? ending.outcome : (this.forcedOutcome ?? ending.outcome);
    const code = errorCodeOf(outcome);
    closeSpan(span, code);
    const fields = { taskId: task.id, traceId: task.traceId, agent: task.agent, attempt: task.attempt, code };
    log.debug(fields, `Attempt ${outcome.kind}`);
    return { outcome, usage: ending.usage, stopped: ending.stopped };
  }

  /** The supervisor has already ended the attempt, so this outcome is not stored. */
  abort(): void {
    const why = 'The task was cancelled, passed its deadline or was given to another worker.';
    this.stop(failure('cancelled', why, false), why);
  }

  /** Returns the task to be run elsewhere, without using up a retry. */
  release(why: string): void {
    this.stop({ kind: 'released', message: why }, why);
  }

  private timeOut(): void {
    const why = `The attempt ran past its timeout of ${formatDuration(this.assignment.timeoutMs)}.`;
    this.stop(failure('timeout', why, true), why);
  }

  private stop(forcedOutcome: Outcome, why: string): void {
    this.forcedOutcome ??= forcedOutcome;
    this.controller.abort(new DOMException(why, 'AbortError'));
  }
}
