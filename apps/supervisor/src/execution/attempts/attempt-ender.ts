import { Injectable } from '@nestjs/common';
import { SpanKind } from '@opentelemetry/api';
import { type AttemptResult, type Outcome, Refusal } from '#protocol';
import { failure } from '#protocol/failure';
import { agentSpan, closeSpan, openSpan } from '#telemetry';
import { compileOutputSchema } from '#validation/schema-check';
import { attemptHasEnded, CredentialReads } from '../../access/index.js';
import { Continuer, ProgramOutcomes, StepReads, TaskLifecycle } from '../../engine/index.js';
import { AgentStore } from '../../fleet/index.js';
import { asRejoined, checkOutcome } from '../dispatch/index.js';
import type { CallingAttempt } from './attempt-reads.js';

/** Ends an attempt with the result that its program posts. */
@Injectable()
export class AttemptEnder {
  constructor(
    private readonly outcomes: ProgramOutcomes,
    private readonly lifecycle: TaskLifecycle,
    private readonly continuer: Continuer,
    private readonly steps: StepReads,
    private readonly agents: AgentStore,
    private readonly credentials: CredentialReads,
  ) {}

  async end(attempt: CallingAttempt, result: AttemptResult): Promise<void> {
    const { task } = attempt;
    const { parked, seen, step: cause } = result;
    const outcome = parked
      ? await this.outcomes.park(task, seen)
      : await this.outcomes.conclude(task, await this.outcomeOf(attempt, result), { seen, cause });
    await this.endWith(attempt, outcome);
  }

  /** If it `lingers`, no retry or undo starts until the program has stopped. */
  async endWith(attempt: CallingAttempt, outcome: Outcome, lingers?: boolean): Promise<void> {
    const { task, launch } = attempt;
    if (outcome.kind === 'succeeded' && outcome.successor)
      await this.continuer.continue(task, outcome.successor, { ...outcome, lingers, isInterrupt: true });
    else if (
      !(await this.lifecycle.interruptAttempt(
        asRejoined(task),
        await this.checked(attempt, outcome),
        lingers,
      ))
    )
      throw attemptHasEnded();
    if (!launch) return;
    // The container need not know of tracing for its time to show in the trace.
    const span = openSpan(agentSpan(task), SpanKind.INTERNAL, launch.traceparent, launch.startedAt);
    closeSpan(span, outcome.kind === 'failed' ? outcome.error.code : undefined);
  }

  private async outcomeOf({ task }: CallingAttempt, result: AttemptResult): Promise<Outcome> {
    const { output, error, retryable, step, continueWith } = result;
    if (error !== undefined) {
      if (step !== undefined && !(await this.steps.named(task.id, step)))
        throw new Refusal('invalid_request', `step: the task has no step "${step}".`);
      return failure('agent_error', typeof error === 'string' ? error : error.message, retryable);
    }
    if (continueWith === undefined) return { kind: 'succeeded', output: JSON.stringify(output) };
    const input = JSON.stringify(continueWith);
    const objection = await this.credentials.objectionTo(task.id, () => input, 'continueWith');
    if (objection) throw new Refusal('invalid_input', objection);
    return { kind: 'succeeded', output: 'null', successor: { input } };
  }

  private async checked({ task, launch }: CallingAttempt, outcome: Outcome): Promise<Outcome> {
    if (outcome.kind !== 'succeeded' || task.handler !== 'run') return outcome;
    const schema = launch ? launch.manifest.output : await this.agents.outputSchemaOf(task);
    return checkOutcome(outcome, compileOutputSchema(schema));
  }
}
