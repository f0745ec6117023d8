export const TASK_STATES = ['queued', 'running', 'waiting', 'succeeded', 'failed', 'cancelled'] as const;
export type TaskState = (typeof TASK_STATES)[number];

/** Takes a state, or an event's type: a task's last event is named after its final state. */
export function isFinal(state: string): boolean {
  return state === 'succeeded' || state === 'failed' || state === 'cancelled';
}

export const MODES = ['persistent', 'dynamic'] as const;
export type Mode = (typeof MODES)[number];
