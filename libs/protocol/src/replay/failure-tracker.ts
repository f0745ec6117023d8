import { shorten } from '#util/text';
import { isCausedBy } from '../error-causes.js';
import type { FailedOutcome } from '../index.js';
import { namesOf, type StepCall } from './step-call.js';

interface Unsuccessful {
  call: StepCall;
  /** Unset for a wait that timed out, or a map with children that failed. */
  error?: Error;
  /** How many calls the handler had made when it saw this. */
  seenAt: number;
  /** An earlier attempt saw it too, and may have begun a step for it that was never recorded. */
  wasSeenBefore: boolean;
}

function standingFailure(failure: FailedOutcome, step: string, remedy: string): FailedOutcome {
  if (!failure.retryable) return { ...failure, actedOn: step };
  const why = `The handler ran other steps after "${step}" had failed, so that failure stands and the task is not retried. To try the step again, ${remedy}.`;
  const error = { ...failure.error, message: shorten(`${shorten(failure.error.message, 8000)}\n${why}`) };
  return { ...failure, error, retryable: false, actedOn: step };
}

/**
 * Decides which steps a retry may run again. A handler has acted on a failure once it is given the result of a step that
 * it started after seeing that failure, as in `catch` or `finally`. To run the failed step again would contradict that.
 */
export class FailureTracker {
  private readonly calls: StepCall[] = [];
  private readonly unsuccessful: Unsuccessful[] = [];
  /** The index of the latest call whose result the handler has been given. */
  private latestGiven = -1;
  private readonly acceptances = new Map<string, (error: Error) => boolean>();

  /** `remedy` is how a step is tried again before its failure is seen. */
  constructor(private readonly remedy = 'give it `retry`') {}

  /** The error of a step that nothing has awaited, and so nothing has handled. */
  get unawaitedError(): Error | undefined {
    return this.unsuccessful.find(({ call, error }) => error && !call.isAwaited)?.error;
  }

  addCall(name: string): StepCall {
    const call = {
      name,
      index: this.calls.length,
      isAwaited: false,
      isRead: false,
      isExemptFromRetries: false,
    };
    this.calls.push(call);
    return call;
  }

  /** An error of this step that passes the test counts as its result, so no retry runs the step again. */
  acceptFailure(name: string, test: (error: Error) => boolean): void {
    this.acceptances.set(name, test);
  }

  isAccepted(name: string, error: Error | undefined): boolean {
    return error !== undefined && this.acceptances.get(name)?.(error) === true;
  }

  noteGiven(call: StepCall, failure?: Pick<Unsuccessful, 'error' | 'wasSeenBefore'>): void {
    this.latestGiven = Math.max(this.latestGiven, call.index);
    if (failure && !this.isAccepted(call.name, failure.error))
      this.unsuccessful.push({ call, seenAt: this.calls.length, ...failure });
  }

  /** Adds to the attempt's failure what a retry must do. `unseen` failed too, but the handler was never told. */
  complete(failure: FailedOutcome, thrown: unknown, unseen: StepCall[]): FailedOutcome {
    const isCause = ({ error }: Unsuccessful) => error !== undefined && isCausedBy(thrown, error);
    const wasActedOn = ({ seenAt }: Unsuccessful) => this.latestGiven >= seenAt;
    const standing = this.unsuccessful.find((step) => wasActedOn(step) && isCause(step));
    if (standing) return standingFailure(failure, standing.call.name, this.remedy);

    // An error that names no step may still be a step's, in other words.
    const hasCause = this.unsuccessful.some(isCause);
    const isUnanswered = ({ seenAt, wasSeenBefore }: Unsuccessful) =>
      seenAt === this.calls.length && !(hasCause && wasSeenBefore);
    const fatal = this.unsuccessful.filter(
      (step) => !wasActedOn(step) && (isCause(step) || isUnanswered(step)),
    );
    const firstOwed = fatal[0]?.seenAt ?? Infinity;
    // One that is owed stays in the record even if it failed, since it may have had its effect.
    const again = [...fatal.map(({ call }) => call), ...unseen.filter(({ index }) => index < firstOwed)];
    return {
      ...failure,
      retryable: failure.retryable && !fatal.some((step) => step.call.isExemptFromRetries && isCause(step)),
      redo: again.filter(({ isExemptFromRetries }) => !isExemptFromRetries).map(({ name }) => name),
      spent: again.filter(({ isExemptFromRetries }) => isExemptFromRetries).flatMap(namesOf),
      owed: this.calls.slice(firstOwed).flatMap(namesOf),
    };
  }
}
