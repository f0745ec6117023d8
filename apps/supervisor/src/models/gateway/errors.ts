import type { FastifyReply } from 'fastify';
import { type ApiError, sendApiError, sendProblem, toApiError, toProblem } from '../../platform/index.js';
import { type FaultName, ModelError, type ModelReply, OutOfBudget } from '../models/index.js';

/** The faults that the request caused, with the codes that OpenAI's clients know. Any other is the provider's. */
const REQUEST_FAULTS: Partial<Record<FaultName, string>> = {
  context_window: 'context_length_exceeded',
  content_filter: 'content_filter',
  rejected: 'invalid_request',
  unsupported_field: 'unsupported_parameter',
  bad_media: 'bad_media',
  unsupported_media: 'unsupported_media',
  no_price: 'no_price',
};

/**
 * Frameworks take half a reply for the answer, and some mend half a tool call's arguments and run it. Only a caller that
 * has named its own cap expects text to end there.
 */
export function cutOff(
  { finish, toolCalls }: ModelReply,
  namedCap: number | undefined,
): ModelError | undefined {
  if (finish !== 'length' || (toolCalls.length === 0 && namedCap !== undefined)) return undefined;
  const cap = namedCap === undefined ? "the model's maxTokens" : `the request's cap of ${namedCap} tokens`;
  const message = `The reply was cut off${toolCalls.length > 0 ? ' in a tool call' : ''}, at ${cap}. Raise that.`;
  return new ModelError({ code: 'model_error', message, retryable: false }, 'max_tokens');
}

export function errorFor(error: unknown): ApiError {
  const code = error instanceof ModelError ? error.failure.code : undefined;
  if (error instanceof OutOfBudget || (error instanceof ModelError && code === 'budget_exhausted')) {
    return { status: 429, code: 'budget_exhausted', message: error.message };
  }
  if (!(error instanceof ModelError)) return toApiError(toProblem(error));
  const { fault, message, field } = error;
  if (!fault) return { status: 404, code: 'model_not_found', message };
  const known = REQUEST_FAULTS[fault];
  return known ? { status: 400, code: known, message, param: field } : { status: 502, code: fault, message };
}

export function sendError(reply: FastifyReply, error: unknown): void {
  if (!(error instanceof ModelError || error instanceof OutOfBudget)) return sendProblem(reply, error);
  // The official clients would otherwise retry by the status, and repeat all that the engine has already tried.
  sendApiError(reply.header('x-should-retry', 'false'), errorFor(error));
}
