export const TASK_STATES = ['queued', 'running', 'waiting', 'succeeded', 'failed', 'cancelled'] as const;
export type TaskState = (typeof TASK_STATES)[number];

/** Takes a state, or an event's type: a task's last event is named after its final state. */
export function isFinal(state: string): boolean {
  return state === 'succeeded' || state === 'failed' || state === 'cancelled';
}

/** A `mark` records a value in the replay's order, and has no effect. */
export const WAIT_KINDS = [
  'sleep',
  'signal',
  'approval',
  'budget',
  'call',
  'map',
  'detach',
  'ask',
  'patch',
  'mark',
  'undo',
] as const;
export type WaitKind = (typeof WAIT_KINDS)[number];

/** A graph's root has one step, which waits for its nodes. A `model` is a call through the gateway. */
export const STEP_KINDS = ['step', ...WAIT_KINDS, 'graph', 'model'] as const;
export type StepKind = (typeof STEP_KINDS)[number];

/** `partial` is a map with children that did not succeed. `abandoned` is a wait whose task ended first. */
export const STEP_OUTCOMES = ['succeeded', 'failed', 'partial', 'timed_out', 'abandoned'] as const;
export type StepOutcome = (typeof STEP_OUTCOMES)[number];

export const MODES = ['persistent', 'dynamic'] as const;
export type Mode = (typeof MODES)[number];

/** How an agent's code is isolated from its worker, from the weakest up. */
export const ISOLATIONS = ['none', 'process', 'namespaces', 'pod'] as const;
export type Isolation = (typeof ISOLATIONS)[number];

/** The part of an agent's definition that a task is for. */
export const HANDLERS = ['run', 'on', 'bid', 'lead', 'undo'] as const;
export type HandlerName = (typeof HANDLERS)[number];

/** Why an undo will not succeed by itself, each with the words that say so of it. */
export const UNDO_PROBLEMS = {
  failed: 'has failed',
  cancelled: 'was cancelled',
  stranded: 'is stranded',
  diverged: 'has diverged',
};
