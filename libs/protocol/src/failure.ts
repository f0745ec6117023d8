import { shorten } from '#util/text';
import type { ErrorCode } from './errors.js';
import type { FailedOutcome } from './frames.js';

export function failure(code: ErrorCode, message: string, retryable: boolean, stack?: string): FailedOutcome {
  return {
    kind: 'failed',
    error: { code, message: shorten(message), stack: stack && shorten(stack) },
    retryable,
  };
}
