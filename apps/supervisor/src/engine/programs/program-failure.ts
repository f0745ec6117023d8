import type { FailedOutcome, StepRecord } from '#protocol';
import { FailureTracker } from '#protocol/replay/failure-tracker';
import type { Replay } from '#protocol/replay/replay';
import type { StepCall } from '#protocol/replay/step-call';
import type { Ask } from './ask-sql.js';
import { failureOf } from './step-view.js';

/** A step's own error says more than the program can about its code, and whether to try again. */
function causedBy(failure: FailedOutcome, record: StepRecord | undefined): FailedOutcome {
  if (record?.outcome !== 'failed') return failure;
  const { taskCode, retryable } = failureOf(record);
  return {
    ...failure,
    error: { ...failure.error, code: taskCode ?? failure.error.code },
    retryable: failure.retryable && !taskCode && retryable !== false,
  };
}

/**
 * Adds what a retry must do, by going through the attempt's asks as the SDK's journal would have seen them. `cause` is
 * the step that the program blames.
 */
export function withVerdict(
  failure: FailedOutcome,
  cause: string | undefined,
  asks: Ask[],
  replay: Replay,
): FailedOutcome {
  const tracker = new FailureTracker('repeat its work before you store an error');
  const calls = new Map<string, StepCall>();
  const thrown = new Error();
  const unseen: StepCall[] = [];

  const addCall = ({ name, state }: Ask) => {
    const call = tracker.addCall(name);
    calls.set(name, call);
    const record = replay.recordOf(name);
    if (record?.outcome !== 'failed') return;
    call.isExemptFromRetries = record.kind === 'step' && failureOf(record).taskCode === 'invalid_output';
    if (state !== 'given') unseen.push(call);
  };
  const give = ({ name }: Ask) => {
    const [call, record] = [calls.get(name), replay.recordOf(name)];
    if (!call || !record) return;
    const error = name === cause ? thrown : record.outcome === 'failed' ? new Error() : undefined;
    const wasSeenBefore = replay.wasGivenBefore(record);
    tracker.noteGiven(call, record.outcome === 'succeeded' ? undefined : { error, wasSeenBefore });
  };

  const started = asks.filter(
    ({ name, hasBegun }) => hasBegun || (replay.recordOf(name)?.kind ?? 'patch') !== 'patch',
  );
  const moments = started.flatMap((ask) => [
    { at: ask.index, run: () => addCall(ask) },
    ...(ask.givenAt === null ? [] : [{ at: ask.givenAt - 0.5, run: () => give(ask) }]),
  ]);
  for (const { run } of moments.sort((a, b) => a.at - b.at)) run();
  const blamed = cause === undefined ? undefined : replay.recordOf(cause);
  return tracker.complete(causedBy(failure, blamed), thrown, unseen);
}
