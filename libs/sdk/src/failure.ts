import { inspect, types } from 'node:util';
import type { ApiError } from '#client';
import type { ErrorCode, FailedOutcome } from '#protocol';
import { detailsOf } from '#protocol/error-causes';
import { failure } from '#protocol/failure';
import { scopes } from './journal/step-scope.js';

/** A failure that God Mode itself has diagnosed, so it has a code of its own and needs no stack. */
export class AttemptError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly retryable: boolean,
  ) {
    super(message);
  }
}

/** Fails the task at once, without a retry. */
export class FatalError extends Error {
  override readonly name = 'FatalError';
  readonly retryable = false;

  constructor(message?: string, options?: ErrorOptions) {
    super(message, options);
    const step = scopes.getStore()?.step;
    if (step) step.fatal = this;
  }
}

export type ErrorClass = abstract new (...parameters: never) => Error;

const CODES_OF_REFUSALS: Partial<Record<string, ErrorCode>> = {
  too_large: 'too_large',
  budget_exhausted: 'budget_exhausted',
};

/** Converts an API error to an `AttemptError`. Any other error is returned unchanged. */
export function fromRefusal(error: unknown, otherwise: ErrorCode = 'invalid_input'): unknown {
  // Checked by name and not `instanceof`, since the client is loaded only on demand.
  if (!(error instanceof Error) || error.name !== 'ApiError') return error;
  const { code, status, message } = error as ApiError;
  const isPermanent = status >= 400 && status < 500;
  return new AttemptError(CODES_OF_REFUSALS[code] ?? otherwise, message, !isPermanent);
}

function messageFor(error: Error): string {
  const { code, cause } = error as Error & { code?: unknown };
  if (code === 'ERR_ACCESS_DENIED') {
    const { resource } = error as { resource?: unknown };
    const target =
      typeof resource === 'string' && resource ? `access to ${resource}` : 'starting a process or thread';
    return `The sandbox refused ${target}. A dynamic agent has its working folder and what sandbox.files names.`;
  }
  // "fetch failed" says nothing without its cause.
  const because = types.isNativeError(cause) && cause.message ? ` (${cause.message})` : '';
  return `${error.message || error.name}${because}`;
}

/** Even looking at a thrown value can throw, if it is a proxy or has getters. */
const UNREADABLE = 'Something was thrown that cannot be read.';

/** Also of another realm, as under Jest. */
export const isError = (value: unknown): value is Error =>
  value instanceof Error || types.isNativeError(value) || value instanceof DOMException;

const show = (value: unknown) =>
  typeof value === 'string' ? value : inspect(value, { depth: 3, breakLength: Infinity });

/** A message, and a stack if there is one, for any thrown value. */
export function describeThrown(thrown: unknown): { message: string; stack?: string } {
  try {
    if (isError(thrown)) {
      return {
        message: messageFor(thrown),
        stack: typeof thrown.stack === 'string' ? thrown.stack : undefined,
      };
    }
    return { message: `Something that is not an Error was thrown: ${show(thrown)}` };
  } catch {
    return { message: UNREADABLE };
  }
}

export function isRetryable(thrown: unknown): boolean {
  return (thrown as { retryable?: unknown } | null | undefined)?.retryable !== false;
}

function withDetails(failed: FailedOutcome, thrown: unknown): FailedOutcome {
  Object.assign(failed.error, detailsOf(thrown, show));
  return failed;
}

export function failureFrom(thrown: unknown, prefix = ''): FailedOutcome {
  try {
    if (thrown instanceof AttemptError)
      return withDetails(failure(thrown.code, thrown.message, thrown.retryable), { cause: thrown.cause });
    const { message, stack } = describeThrown(thrown);
    return withDetails(failure('agent_error', prefix + message, isRetryable(thrown), stack), thrown);
  } catch {
    return failure('agent_error', prefix + UNREADABLE, true);
  }
}
