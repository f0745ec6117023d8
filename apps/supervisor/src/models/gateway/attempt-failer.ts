import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyRequest } from 'fastify';
import type { Outcome } from '#protocol';
import { failure } from '#protocol/failure';
import { hidesErrors, STEP_HEADER } from '#protocol/gateway';
import { log } from '#telemetry';
import { TaskLifecycle, TaskReads } from '../../engine/index.js';
import { isGatewayPath } from '../../platform/index.js';
import { ModelError, parseBody } from '../models/index.js';
import { errorFor } from './errors.js';

/** These pass, and clients ask again. */
const TRANSIENT_STATUSES = [429, 503];

const wouldHide = ({ headers, body }: FastifyRequest) => hidesErrors(headers['user-agent'], body);

function outcomeOf(error: unknown): Outcome {
  if (error instanceof ModelError) return failure(error.failure.code, error.message, error.failure.retryable);
  const { status, message } = errorFor(error);
  return status === 503 ? { kind: 'released', message } : failure('model_error', message, status >= 500);
}

/** Ends the attempt of a caller that would otherwise go on from a failed call, before it has the error. */
@Injectable()
export class AttemptFailer implements OnModuleInit {
  constructor(
    private readonly tasks: TaskReads,
    private readonly lifecycle: TaskLifecycle,
    private readonly host: HttpAdapterHost<FastifyAdapter>,
  ) {}

  /** For a request that is refused before it reaches the gateway's code. */
  onModuleInit(): void {
    this.host.httpAdapter.getInstance().addHook('onSend', (request, { statusCode }, payload, done) => {
      const isRefused =
        statusCode >= 400 && !TRANSIENT_STATUSES.includes(statusCode) && isGatewayPath(request.url);
      if (!isRefused || !wouldHide(request) || typeof payload !== 'string') return done();
      const { error } = parseBody(payload) as { error: { message: string } };
      void this.end(request, failure('model_error', error.message, statusCode >= 500)).then(() => done());
    });
  }

  /** To any client a spent budget is an error like another, so its task would be retried, or might even succeed. */
  async afterError(request: FastifyRequest, error: unknown, isStreaming = false): Promise<void> {
    const { status, code } = errorFor(error);
    const isAskedAgain = TRANSIENT_STATUSES.includes(status) && !isStreaming;
    const isHidden = wouldHide(request) && !isAskedAgain && !request.socket.destroyed;
    if (code === 'budget_exhausted' || isHidden) await this.end(request, outcomeOf(error));
  }

  /** It never rejects. */
  private async end({ caller, headers }: FastifyRequest, outcome: Outcome): Promise<void> {
    if (!caller?.attempt) return;
    const { taskId, attempt } = caller.attempt;
    try {
      const task = await this.tasks.find(taskId);
      // An undo replays its origin only to find what to undo, and that may well end at a call with no recorded reply.
      if (task?.undoes && !(STEP_HEADER in headers)) return;
      if (task?.state === 'running' && task.attempt === attempt)
        await this.lifecycle.interruptAttempt(task, outcome);
    } catch (error) {
      log.warn({ err: error, taskId }, 'An attempt whose model call failed could not be ended');
    }
  }
}
