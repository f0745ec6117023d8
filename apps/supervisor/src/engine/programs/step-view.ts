import type { AttemptStep, StepFailure, StepRecord } from '#protocol';
import { plainViewOf } from '#protocol/annotated-result';

export const failureOf = ({ result = '{}' }: StepRecord) => JSON.parse(result) as StepFailure;

export const waitingStep = ({ name, kind }: StepRecord): AttemptStep => ({
  name,
  kind,
  state: 'waiting',
  position: null,
  result: null,
  error: null,
});

/** A step as a program is given it. */
export function viewOf(record: StepRecord): AttemptStep {
  const { outcome, position, result = '', isPaged } = record;
  if (!outcome) return waitingStep(record);
  const ended = { ...waitingStep(record), state: outcome, position };
  return outcome === 'failed'
    ? { ...ended, error: failureOf(record) }
    : { ...ended, result: plainViewOf(result), paged: isPaged };
}
