// What a handler may not do with its steps, and how it is told.
import type { Divergence, Outcome, StepKind, StepRecord, TaskPast } from '../index.js';
import { LIMITS } from '../limits.js';
import { formatMegabytes } from '#util/text';
import { failure } from '../failure.js';

/** How many of its open waits a parked attempt names. */
export const MAX_REPORTED_WAITS = 10;

export const conflict = (message: string) => failure('step_conflict', message, false);

export function nameViolation(name: unknown): Outcome | undefined {
  const isValid =
    typeof name === 'string' &&
    name !== '' &&
    name.length <= LIMITS.nameChars &&
    !name.includes('\0') &&
    name.isWellFormed();
  if (isValid) return undefined;
  return conflict(`A step's first argument is its name: text of 1 to ${LIMITS.nameChars} characters.`);
}

export const usedTwice = (name: string) =>
  `The step name "${name}" is used twice. In a loop, put the item's id into the name. An index would name another item if the list changed between attempts.`;

export const repeatOfInnerStep = (name: string, outer: string) =>
  conflict(
    `The step "${name}" ran inside the step "${outer}", and would now run again outside it. A queue or a cache that both use can cause that. Keep it out of "${outer}", or give the two different names.`,
  );

export function kindViolation(
  { name, kind: recorded }: StepRecord,
  kind: StepKind,
  code: TaskPast['code'] | undefined,
): Outcome | undefined {
  if (recorded === kind) return undefined;
  const message = `The step "${name}" was recorded as ${recorded}, and is now ${kind}.`;
  // After a deploy, going back to the old code mends it.
  return code === 'same' ? conflict(message) : { kind: 'diverged', step: name, message };
}

/** Results are matched to items by their place, so a replay must not give them to a list of another length. */
export function changedMap(name: string, recorded: number, count: number): Outcome {
  const message = `The map "${name}" was recorded with ${recorded} items, and now has ${count}. Read its list in a step. If it is skipped, the handler gets the recorded results.`;
  return { kind: 'diverged', step: name, message };
}

export const TOO_MANY_STEPS = failure(
  'too_large',
  `A task may have ${LIMITS.steps} steps and ${formatMegabytes(LIMITS.stepBytes)} of their results. Use child tasks, or artifacts.`,
  false,
);

export function limitViolation(steps: number, bytes: number): Outcome | undefined {
  return steps <= LIMITS.steps && bytes <= LIMITS.stepBytes ? undefined : TOO_MANY_STEPS;
}

/** `instead` is what the handler did, such as "returned". */
export function divergenceAt(
  { name }: { name: string },
  instead: string,
  cause: string | undefined,
): Divergence {
  const message = `The handler ${instead} without asking for the recorded step "${name}".`;
  return { step: name, message: cause ? `${message} ${cause}` : message };
}

export const divergedAt = (missing: { name: string }, instead: string): Outcome => ({
  kind: 'diverged',
  ...divergenceAt(missing, instead, 'Nothing new has run.'),
});

/** How the refusal of each begins, when it holds a credential. */
export const PREFACES = {
  result: (step: string) => `The step "${step}" has run, but `,
  request: (step: string) => `The step "${step}" cannot begin: `,
  successor: 'The task cannot continue: ',
};

export const CREDENTIAL_IN_NAME = conflict(
  "A step's name holds the value of a credential, and names are stored. Use the credential's name in its place.",
);
