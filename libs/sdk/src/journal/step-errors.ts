import type { ChildResult, StepFailure } from '#protocol';
import { shorten } from '#protocol/text';
import { AttemptError, describeThrown, isRetryable } from '../failure.js';

/** Thrown by `ctx.call`. Left uncaught, it fails the task with `child_failed`, and is not retried. */
export class ChildFailedError extends AttemptError {
  override readonly name = 'ChildFailedError';

  /** There is no `child` if it was refused, and so never made. */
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
      if (typeof value === 'string') return [[name, shorten(value)]];
      return typeof value === 'number' || typeof value === 'boolean' ? [[name, value]] : [];
    },
  );
  return Object.fromEntries(fields.slice(0, MAX_FIELDS)) as object;
}

export function toStepFailure(thrown: unknown): StepFailure {
  if (thrown instanceof AttemptError) {
    return { taskCode: thrown.code, message: thrown.message, retryable: thrown.retryable };
  }
  const { message, stack } = describeThrown(thrown);
  return {
    ...simpleFieldsOf(thrown),
    taskCode: undefined,
    name: thrown instanceof Error ? thrown.name : 'Error',
    message: shorten(message),
    stack: stack && shorten(stack),
    retryable: isRetryable(thrown),
  };
}

/** The first attempt gets this copy too, so that a `catch` sees the same thing every time. */
export function fromStepFailure({ taskCode, message, ...fields }: StepFailure): Error {
  if (taskCode === 'child_failed')
    return new ChildFailedError(message, fields.child as ChildFailedError['child']);
  if (taskCode) return new AttemptError(taskCode, message, fields.retryable === true);
  return Object.assign(new Error(message), fields);
}

const MAX_CAUSES = 10;

export function stemsFrom(thrown: unknown, error: Error, causesLeft = MAX_CAUSES): boolean {
  if (thrown === error) return true;
  if (!(thrown instanceof Error) || causesLeft === 0) return false;
  const causes: unknown[] = thrown instanceof AggregateError ? thrown.errors : [thrown.cause];
  return causes.some((cause) => stemsFrom(cause, error, causesLeft - 1));
}
