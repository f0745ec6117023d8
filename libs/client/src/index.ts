export type {
  Agent,
  Approval,
  Artifact,
  Attempt,
  BatchItem,
  ChatReply,
  ChatRequest,
  Decision,
  ForkRequest,
  GraphRequest,
  Message,
  Model,
  ModelUsage,
  Page,
  Reason,
  Schedule,
  ScheduleRequest,
  Step,
  Task,
  TaskError,
  TaskEvent,
  TaskRequest,
  TaskState,
  TreeNode,
  Worker,
} from '#protocol';
export type * from './options.js';
export * from './client.js';
export * from './errors.js';
export type * from './memories.js';
export type * from './models.js';
