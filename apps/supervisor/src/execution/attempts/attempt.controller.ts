import { Body, Controller, Get, HttpCode, Param, Post, Put, Req, Res } from '@nestjs/common';
import { ApiHeader, ApiOperation, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import {
  type AttemptEvent,
  attemptEventsSchema,
  type AttemptResult,
  attemptResultSchema,
  type AttemptStep,
  attemptStepSchema,
  type BeginStep,
  beginStepSchema,
  type BegunStep,
  begunStepSchema,
  type CurrentAttempt,
  currentAttemptSchema,
  Refusal,
  type StepEnd,
  stepEndSchema,
  stepNameSchema,
  type StepToUndo,
  stepToUndoSchema,
  type WaitRequest,
  waitRequestSchema,
} from '#protocol';
import { Access, type Caller, CallerOf } from '../../access/index.js';
import { isUndo, ProgramEvents, ProgramSteps, ProgramUndo, ProgramWaits } from '../../engine/index.js';
import { DocumentedResponse, preferredWait } from '../../platform/index.js';
import { AttemptEnder } from './attempt-ender.js';
import { AttemptReads } from './attempt-reads.js';

const FOR_ATTEMPTS = Access('submit', { admits: ['attempt'] });

/** All that a program in any language needs to run an attempt. */
@ApiTags('Attempts')
@Controller('v1/attempt')
export class AttemptController {
  constructor(
    private readonly attempts: AttemptReads,
    private readonly steps: ProgramSteps,
    private readonly waits: ProgramWaits,
    private readonly events: ProgramEvents,
    private readonly undo: ProgramUndo,
    private readonly ender: AttemptEnder,
  ) {}

  @Get()
  @Access('read', { admits: ['attempt'] })
  @DocumentedResponse("Read the task of the caller's attempt, and its record", currentAttemptSchema)
  async read(@CallerOf() caller: Caller): Promise<CurrentAttempt> {
    return this.attempts.describe((await this.attempts.of(caller)).task);
  }

  @Post('steps/:name/begin')
  @HttpCode(200)
  @FOR_ATTEMPTS
  @DocumentedResponse(
    'Ask for a step: gives its record, or else the key with which to do its work',
    z.union([attemptStepSchema, begunStepSchema]),
  )
  async begin(
    @CallerOf() caller: Caller,
    @Param('name', { schema: stepNameSchema }) name: string,
    @Body({ schema: beginStepSchema }) request: BeginStep,
  ): Promise<AttemptStep | BegunStep> {
    const { task } = await this.attempts.of(caller);
    return isUndo(task) ? this.undo.replay(task, name) : this.steps.begin(task, name, request);
  }

  @Put('steps/:name')
  @FOR_ATTEMPTS
  @DocumentedResponse("Store a step's result or error", attemptStepSchema)
  async store(
    @CallerOf() caller: Caller,
    @Param('name', { schema: stepNameSchema }) name: string,
    @Body({ schema: stepEndSchema }) end: StepEnd,
  ): Promise<AttemptStep> {
    return this.steps.store((await this.attempts.of(caller)).task, name, end);
  }

  @Put('waits/:name')
  @FOR_ATTEMPTS
  @ApiHeader({ name: 'Prefer', required: false, description: '`wait=N` waits up to N seconds for its end' })
  @DocumentedResponse('Open a wait, or read it once it has ended', attemptStepSchema)
  @ApiResponse({ status: 202, description: 'It is open', standardSchema: attemptStepSchema })
  async wait(
    @CallerOf() caller: Caller,
    @Param('name', { schema: stepNameSchema }) name: string,
    @Body({ schema: waitRequestSchema }) wait: WaitRequest,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<AttemptStep> {
    const { task } = await this.attempts.of(caller);
    if (isUndo(task)) return this.undo.replay(task, name);
    const step = await this.waits.ask(task, name, wait, preferredWait(request) * 1000);
    if (step.state === 'waiting') void reply.status(202);
    return step;
  }

  @Post('events')
  @HttpCode(204)
  @FOR_ATTEMPTS
  @ApiOperation({ summary: 'Send logs, progress and text' })
  async send(
    @CallerOf() caller: Caller,
    @Body({ schema: attemptEventsSchema }) events: AttemptEvent[],
  ): Promise<void> {
    await this.events.append((await this.attempts.of(caller)).task, events);
  }

  @Post('undo')
  @HttpCode(200)
  @FOR_ATTEMPTS
  @DocumentedResponse('Take the next step to undo', stepToUndoSchema)
  @ApiResponse({ status: 204, description: 'The program has nothing more to undo in this attempt' })
  async takeUndo(
    @CallerOf() caller: Caller,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<StepToUndo | undefined> {
    const { task } = await this.attempts.of(caller);
    if (!isUndo(task)) throw new Refusal('conflict', 'This task is not being undone.');
    const step = await this.undo.takeNext(task);
    if (!step) void reply.status(204);
    return step;
  }

  @Post('result')
  @HttpCode(204)
  @FOR_ATTEMPTS
  @ApiOperation({ summary: "End the caller's attempt: with an output or an error, to wait, or to continue" })
  async end(
    @CallerOf() caller: Caller,
    @Body({ schema: attemptResultSchema }) result: AttemptResult,
  ): Promise<void> {
    await this.ender.end(await this.attempts.of(caller), result);
  }
}
