import { Body, Controller, Get, HttpCode, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { SpanKind } from '@opentelemetry/api';
import {
  type AttemptResult,
  attemptResultSchema,
  type CurrentAttempt,
  currentAttemptSchema,
  type Outcome,
  Refusal,
} from '#protocol';
import { agentSpan, closeSpan, openSpan } from '#telemetry';
import { shorten } from '#util/text';
import { compileOutputSchema } from '#validation/schema-check';
import { Access, type Caller, CallerOf } from '../../access/index.js';
import { TaskLifecycle, PayloadCodec, StepReads, TaskReads } from '../../engine/index.js';
import { DocumentedResponse } from '../../platform/index.js';
import { checkOutcome, infoOf } from '../dispatch/index.js';
import { LaunchStore } from './launch-store.js';

function outcomeOf({ output, error, retryable }: AttemptResult): Outcome {
  if (error === undefined) return { kind: 'succeeded', output: JSON.stringify(output) };
  const message = shorten(typeof error === 'string' ? error : error.message);
  return { kind: 'failed', error: { code: 'agent_error', message }, retryable };
}

/** All that the container of an `image` agent needs. */
@ApiTags('Attempts')
@Controller('v1/attempt')
export class AttemptController {
  constructor(
    private readonly launches: LaunchStore,
    private readonly reads: TaskReads,
    private readonly steps: StepReads,
    private readonly payloads: PayloadCodec,
    private readonly lifecycle: TaskLifecycle,
  ) {}

  @Get()
  @Access('read', { admits: ['attempt'] })
  @DocumentedResponse("Read the task of the caller's attempt", currentAttemptSchema)
  async read(@CallerOf() caller: Caller): Promise<CurrentAttempt> {
    const { task } = await this.launchOf(caller);
    const stored = await this.reads.getFull(task.id, task.tenant);
    const inputs = task.node === null ? undefined : await this.steps.inputsOf(task.id);
    return {
      task: infoOf(task),
      input: JSON.parse(this.payloads.decrypt(task.id, 'input', stored.input)),
      inputs: inputs && Object.fromEntries(inputs.map(({ name, output }) => [name, JSON.parse(output)])),
    };
  }

  @Post('result')
  @HttpCode(204)
  @Access('submit', { admits: ['attempt'] })
  @ApiOperation({ summary: "End the caller's attempt, with an output or an error" })
  async end(
    @CallerOf() caller: Caller,
    @Body({ schema: attemptResultSchema }) result: AttemptResult,
  ): Promise<void> {
    const { task, manifest, traceparent, startedAt } = await this.launchOf(caller);
    const outcome = checkOutcome(outcomeOf(result), compileOutputSchema(manifest.output));
    if (!(await this.lifecycle.interruptAttempt(task, outcome))) {
      throw new Refusal('unauthorized', 'The attempt that this token belongs to has ended.');
    }
    // The container need not know of tracing for its time to show in the trace.
    const span = openSpan(agentSpan(task), SpanKind.INTERNAL, traceparent, startedAt);
    closeSpan(span, outcome.kind === 'failed' ? outcome.error.code : undefined);
  }

  private async launchOf(caller: Caller): ReturnType<LaunchStore['admit']> {
    const task = caller.attempt && (await this.reads.find(caller.attempt.taskId));
    return this.launches.admit(task, caller, 'image');
  }
}
