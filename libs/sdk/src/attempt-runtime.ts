import type { Assignment, TaskRecord } from '#protocol';
import type { AttemptClient } from './attempt-client.js';
import type { AttemptCredentials } from './credentials.js';
import type { Steps } from './journal/steps.js';
import type { Reporter } from './reporter.js';

/** The field of `ctx` by which the frameworks' adapters reach its attempt. */
export const RUNTIME = Symbol.for('godmode.runtime');

/** The per-attempt services that the methods of `ctx` are built on. */
export interface AttemptRuntime {
  assignment: Assignment;
  /** The task whose handler runs: the assignment's own, or the one that it undoes. */
  record: TaskRecord;
  signal: AbortSignal;
  reporter: Reporter;
  steps: Steps;
  credentials: AttemptCredentials;
  openClient: () => Promise<AttemptClient>;
  /** Registers something to close when the attempt ends. A parked handler never reaches its `finally`. */
  defer: (close: () => Promise<void>) => void;
}

export function runtimeOf(ctx: object): AttemptRuntime {
  const { [RUNTIME]: runtime } = Object(ctx) as { [RUNTIME]?: AttemptRuntime };
  if (!runtime) throw new TypeError("The first argument must be the handler's `ctx`.");
  return runtime;
}
