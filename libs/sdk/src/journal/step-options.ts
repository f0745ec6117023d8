import { describeIssues } from '#protocol/errors';
import { TASK_DEFAULTS } from '#protocol/defaults';
import { formatPath } from '#util/json';
import type { Duration } from '../duration.js';
import { AttemptError } from '../failure.js';

export interface StepContext {
  /** The same in every try and every attempt. Give it to the service that the step calls. */
  readonly idempotencyKey: string;
  /** Aborts with `ctx.signal`, and at the step's own `timeout`. */
  readonly signal: AbortSignal;
}

export interface UndoContext extends StepContext {
  /** The idempotency key that the step itself had. */
  readonly stepKey: string;
}

export interface StepOptions<Value = unknown> {
  /** Spent before the handler sees a failure. It replaces the task's retries for this step. */
  retry?: { attempts?: number; backoff?: Duration };
  /** For each try. */
  timeout?: Duration;
  /** Runs if the task does not succeed. `value` is undefined if the step failed or was cut off, and may still have had its effect. */
  undo?(value: Value | undefined, context: UndoContext): unknown;
}

export type StepWork<Value = unknown> = (context: StepContext) => Value | Promise<Value>;

export interface StepPolicy {
  attempts: number;
  backoffMs: number;
  timeoutMs?: number;
}

export const ONE_TRY: StepPolicy = { attempts: 1, backoffMs: 0 };

const OPTIONS = ['retry', 'timeout', 'undo'];

/** What is wrong with the arguments of `ctx.step`, as far as can be seen at once. */
export function problemWithStep(work: unknown, options: unknown): string | undefined {
  if (typeof work !== 'function')
    return 'ctx.step takes a name and then a function, such as () => fetch(url).';
  if (options === undefined) return undefined;
  if (typeof options !== 'object' || options === null)
    return 'The third argument of ctx.step is its options: { retry, timeout, undo }.';
  const unknown = Object.keys(options).find((option) => !OPTIONS.includes(option));
  if (unknown) return `ctx.step has no option "${unknown}". It has ${OPTIONS.join(', ')}.`;
  const { undo } = options as { undo?: unknown };
  return undo === undefined || typeof undo === 'function' ? undefined : "A step's `undo` must be a function.";
}

/** Its schema is loaded on demand, since a runner must start fast. */
export async function policyOf(name: string, options: Omit<StepOptions, 'undo'>): Promise<StepPolicy> {
  const { stepOptionsSchema } = await import('#protocol/step-options');
  const { data, error } = stepOptionsSchema.safeParse(options);
  if (error) {
    const issues = error.issues.map(({ path, message }) => ({ path: formatPath(path), message }));
    throw new AttemptError(
      'step_conflict',
      `The step "${name}" has a wrong option. ${describeIssues(issues)}`,
      false,
    );
  }
  const { attempts = TASK_DEFAULTS.attempts, backoff = TASK_DEFAULTS.backoffMs } = data.retry ?? {
    attempts: 1,
  };
  return { attempts, backoffMs: backoff, timeoutMs: data.timeout };
}
