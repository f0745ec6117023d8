import { LIMITS } from '../limits.js';
import { deriveId } from '#util/derive-id';

/** One call of `ctx.step` or of a wait. Its failed tries and its pauses are recorded too, under names of their own. */
export interface StepCall {
  name: string;
  /** How many calls the handler had made before. */
  index: number;
  isAwaited: boolean;
  /** Something awaits its value, and not only its error. */
  isRead: boolean;
  /** The task's retries leave it alone: it has a `retry` of its own, or has had its effect and its result was refused. */
  isExemptFromRetries: boolean;
  /** The names of its failed tries and pauses. */
  parts?: string[];
}

export const namesOf = ({ name, parts = [] }: StepCall) => [...parts, name];

/** Such as "pay (try 2)". A name that leaves no room for that is replaced by its hash. */
export function partName(name: string, part: string): string {
  const whole = `${name} (${part})`;
  return whole.length <= LIMITS.nameChars ? whole : `${deriveId(name)} (${part})`;
}

export function addPart(call: StepCall, part: string): string {
  const name = partName(call.name, part);
  (call.parts ??= []).push(name);
  return name;
}
