import type { ApiError } from '#client';
import type { ChatReply, ChatRequest } from '#protocol';
import type { AttemptParts } from '../attempt-parts.js';
import { AttemptError } from '../failure.js';
import { OutOfBudget } from '../journal/steps.js';

const isApiError = (error: unknown): error is ApiError => error instanceof Error && error.name === 'ApiError';

function explain(error: unknown): unknown {
  if (!isApiError(error)) return error;
  const isOurFault = error.status >= 400 && error.status < 500;
  const code = error.code === 'too_large' ? 'too_large' : 'model_error';
  return new AttemptError(code, `The model call did not go through. ${error.message}`, !isOurFault);
}

/** One call to the model engine, as one step. */
export function callModel(parts: AttemptParts, step: string, request: ChatRequest): Promise<ChatReply> {
  const { assignment, signal, reporter, steps, openClient } = parts;
  return steps.runWithinBudget(step, async () => {
    // An outage of the supervisor is not the task's failure, so only its timeout ends the waiting.
    const options = {
      signal,
      traceparent: assignment.traceparent,
      onText: reporter.emit,
      retryFor: Infinity,
    };
    const ending = await (await openClient()).models.chat(request, options).catch((error: unknown) => {
      throw explain(error);
    });
    if (ending.type === 'paused') throw new OutOfBudget(ending.shortfall);
    if (ending.type === 'failure') {
      const { code, message, retryable } = ending.failure;
      throw new AttemptError(code, message, retryable);
    }

    const { reply } = ending;
    // The next turn's text would otherwise run on from this one's.
    if (request.stream && reply.text && reply.toolCalls.length > 0) reporter.emit('\n\n');
    return reply;
  });
}
