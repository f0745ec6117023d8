export type {
  Agent,
  Approval,
  Artifact,
  Attempt,
  BatchItem,
  ChatReply,
  ChatRequest,
  Decision,
  DocumentRequest,
  ForkRequest,
  GraphRequest,
  ImageAgentInput,
  Memory,
  MemoryFilter,
  MemoryRequest,
  Message,
  Model,
  ModelUsage,
  Page,
  Reason,
  Recalled,
  Schedule,
  ScheduleRequest,
  SearchRequest,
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
