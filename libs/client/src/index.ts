export type {
  Agent,
  Attempt,
  BatchItem,
  Page,
  Reason,
  Task,
  TaskError,
  TaskEvent,
  TaskRequest,
  TaskState,
  Worker,
} from '#protocol';
export * from './client.js';
export * from './errors.js';
