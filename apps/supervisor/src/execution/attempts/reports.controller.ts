import { Body, Controller, Get, HttpCode, Post, Req } from '@nestjs/common';
import { ApiHeader, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import {
  type AttemptEnding,
  attemptEndingSchema,
  type AttemptRecord,
  attemptRecordSchema,
  type AttemptReports,
  attemptReportsSchema,
  LIMITS,
  type ReportsAnswer,
  reportsAnswerSchema,
} from '#protocol';
import { Access, type Caller, CallerOf } from '../../access/index.js';
import { DocumentedResponse, preferredWait } from '../../platform/index.js';
import { AttemptReads } from './attempt-reads.js';
import { ReportExchange } from './report-exchange.js';

const FOR_REPORTS = Access('submit', { admits: ['attempt'], attemptOnly: true }, LIMITS.reportsBytes);

/** For an SDK that keeps its own journal, and runs with no worker beside it. */
@ApiTags('Attempts')
@Controller('v1/attempt')
export class ReportsController {
  constructor(
    private readonly attempts: AttemptReads,
    private readonly exchange: ReportExchange,
  ) {}

  @Get('record')
  @Access('read', { admits: ['attempt'] })
  @DocumentedResponse('Read all that an SDK needs to replay the task', attemptRecordSchema)
  async record(@CallerOf() caller: Caller): Promise<AttemptRecord> {
    return this.exchange.record(await this.attempts.of(caller));
  }

  @Post('reports')
  @HttpCode(200)
  @FOR_REPORTS
  @ApiHeader({ name: 'Prefer', required: false, description: '`wait=N` waits up to N seconds for a step' })
  @DocumentedResponse("Store an SDK's messages, and read the steps that have ended", reportsAnswerSchema)
  async report(
    @CallerOf() caller: Caller,
    @Body({ schema: attemptReportsSchema }) reports: AttemptReports,
    @Req() request: FastifyRequest,
  ): Promise<ReportsAnswer> {
    return this.exchange.report(await this.attempts.of(caller), reports, preferredWait(request) * 1000);
  }

  @Post('outcome')
  @HttpCode(204)
  @FOR_REPORTS
  @ApiOperation({ summary: "End the caller's attempt with the outcome that its SDK has reached" })
  async end(
    @CallerOf() caller: Caller,
    @Body({ schema: attemptEndingSchema }) ending: AttemptEnding,
  ): Promise<void> {
    await this.exchange.end(await this.attempts.of(caller), ending);
  }
}
