import type { ChatReply, ChatRequest } from '#protocol';
import type { AttemptParts } from '../attempt-parts.js';
import { AttemptError, fromRefusal } from '../failure.js';
import { OutOfBudget } from '../journal/steps.js';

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
      throw fromRefusal(error, 'model_error');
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
