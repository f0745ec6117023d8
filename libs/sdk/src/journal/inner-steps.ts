// A step inside another is not recorded. But a queue or a cache that the two share can put a step there by accident, and in
// a replay, where the outer one does not run, it would be new. So a result says which steps ran inside its own.
import type { StepRecord } from '#protocol';
import { innerStepsOf, withInnerSteps } from '#protocol/annotated-result';
import { LIMITS } from '#protocol/limits';
import { deriveId } from '#util/derive-id';

const MAX_NAMES = 1000;

const hashOf = (name: string) => deriveId(name).slice(-12);

export function addInnerSteps(result: string, names: Set<string> | undefined): string {
  if (!names) return result;
  const whole = withInnerSteps([...names].slice(0, MAX_NAMES).map(hashOf), result);
  return Buffer.byteLength(whole) <= LIMITS.payloadBytes ? whole : result;
}

/** Gives a function that finds the recorded step inside which a step of some name ran. */
export function indexInnerSteps(records: StepRecord[] = []): (name: string) => string | undefined {
  const outers = new Map(
    records.flatMap(({ name, result = '' }) => innerStepsOf(result).map((hash) => [hash, name] as const)),
  );
  return (name) => (outers.size > 0 ? outers.get(hashOf(name)) : undefined);
}
