import type { ChildResult, StepFailure } from '#protocol';
import { LIMITS } from '#protocol/limits';
import { shorten } from '#util/text';
import { AttemptError, describeThrown, isRetryable } from '../failure.js';

/** Thrown by `ctx.call`. Left uncaught, it fails the task with `child_failed`, and is not retried. */
export class ChildFailedError extends AttemptError {
  override readonly name = 'ChildFailedError';

  /** `child` is unset if the request was refused, so that no task was created. */
  constructor(
    message: string,
    readonly child?: Omit<ChildResult, 'output'>,
  ) {
    super('child_failed', message, false);
  }
}

const MAX_FIELDS = 20;

/** Such as `code` and `status`, which a handler is likely to branch on. */
function simpleFieldsOf(thrown: unknown): object {
  const fields = Object.entries(thrown instanceof Error ? thrown : {}).flatMap(
    ([name, value]: [string, unknown]) => {
      if (name.length > LIMITS.nameChars) return [];
      if (typeof value === 'string') return [[name, shorten(value)]];
      return typeof value === 'number' || typeof value === 'boolean' ? [[name, value]] : [];
    },
  );
  return Object.fromEntries(fields.slice(0, MAX_FIELDS)) as object;
}

function nameOf(thrown: unknown): string {
  const name: unknown = thrown instanceof Error && thrown.name;
  return typeof name === 'string' ? shorten(name, LIMITS.nameChars) : 'Error';
}

/** The result is always flat and small. A report past the limits would be dropped, and its step would never end. */
export function toStepFailure(thrown: unknown): StepFailure {
  if (thrown instanceof AttemptError) {
    return { taskCode: thrown.code, message: shorten(thrown.message), retryable: thrown.retryable };
  }
  const { message, stack } = describeThrown(thrown);
  const texts = { message: shorten(message), stack: stack && shorten(stack) };
  try {
    const classification = { taskCode: undefined, name: nameOf(thrown), retryable: isRetryable(thrown) };
    return { ...simpleFieldsOf(thrown), ...classification, ...texts };
  } catch {
    // One of its getters has thrown.
    return { name: 'Error', retryable: true, ...texts };
  }
}

/** The first attempt gets this copy too, so that a `catch` sees the same thing every time. */
export function fromStepFailure({ taskCode, message, ...fields }: StepFailure): Error {
  if (taskCode === 'child_failed')
    return new ChildFailedError(message, fields.child as ChildFailedError['child']);
  if (taskCode) return new AttemptError(taskCode, message, fields.retryable === true);
  return Object.assign(new Error(message), fields);
}

const MAX_CAUSES = 10;

export function isCausedBy(thrown: unknown, error: Error, causesLeft = MAX_CAUSES): boolean {
  if (thrown === error) return true;
  if (!(thrown instanceof Error) || causesLeft === 0) return false;
  const causes: unknown[] = thrown instanceof AggregateError ? thrown.errors : [thrown.cause];
  return causes.some((cause) => isCausedBy(cause, error, causesLeft - 1));
}
