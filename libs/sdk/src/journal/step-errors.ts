import type { ChildResult, StepFailure } from '#protocol';
import { asCause, type ErrorCause, fieldOf } from '#protocol/error-causes';
import { shorten } from '#util/text';
import { AttemptError, isRetryable } from '../failure.js';
import type { ErrorCodec } from '../values/error-codec.js';

function errorFrom({ message, cause, errors, ...fields }: ErrorCause): Error {
  const error = new Error(message, cause && { cause: errorFrom(cause) });
  const entries = Object.entries({ ...fields, errors: errors?.map(errorFrom) });
  return Object.assign(error, Object.fromEntries(entries.filter(([, value]) => value !== undefined)));
}

/** Thrown by `ctx.call`. Left uncaught, it fails the task with `child_failed`, and is not retried. */
export class ChildFailedError extends AttemptError {
  override readonly name = 'ChildFailedError';

  /** `child` is unset if the request was refused, so that no task was created. Its error is the `cause`. */
  constructor(
    message: string,
    readonly child?: Omit<ChildResult, 'output'>,
  ) {
    super('child_failed', message, false);
    if (child?.error) this.cause = errorFrom(asCause(child.error));
  }
}

/** A tool's error, with what the model is told of it. That is recorded too, since an error is cut and redacted as it is stored. */
export class ToolFailure extends Error {
  readonly retryable: boolean;

  constructor(
    readonly told: string,
    cause: unknown,
  ) {
    super(told, { cause });
    this.retryable = isRetryable(cause);
  }
}

/** Even `instanceof` can throw, for a proxy. */
export function isInstance<Instance>(
  thrown: unknown,
  errorClass: abstract new (...parameters: never) => Instance,
): thrown is Instance {
  try {
    return thrown instanceof errorClass;
  } catch {
    return false;
  }
}

/** The result is always within the limits. A report past them would be dropped, and its step would never end. */
export function toStepFailure(thrown: unknown, codec: ErrorCodec): StepFailure {
  if (isInstance(thrown, ToolFailure)) return { ...toStepFailure(thrown.cause, codec), $told: thrown.told };
  if (isInstance(thrown, AttemptError)) {
    return { taskCode: thrown.code, message: shorten(thrown.message), retryable: thrown.retryable };
  }
  return Object.assign(codec.encode(thrown), { retryable: fieldOf(thrown, 'retryable') !== false });
}

/** The first attempt gets this copy too, so that a `catch` sees the same thing every time. */
export function fromStepFailure(
  step: string,
  { taskCode, $told, ...record }: StepFailure,
  codec: ErrorCodec,
): Error {
  if ($told !== undefined)
    return new ToolFailure($told, fromStepFailure(step, { taskCode, ...record }, codec));
  if (taskCode === 'child_failed')
    return new ChildFailedError(record.message, record.child as ChildFailedError['child']);
  if (taskCode) return new AttemptError(taskCode, record.message, record.retryable === true);
  return codec.decode(record, step);
}
