export type {
  Agent,
  Approval,
  Artifact,
  Attempt,
  BatchItem,
  BoardEntry,
  BudgetChange,
  BudgetStatus,
  Channel,
  ChannelMessage,
  ChatReply,
  ChatRequest,
  Decision,
  DocumentRequest,
  ForkRequest,
  GraphRequest,
  ImageAgentInput,
  KeyClaim,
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
  TenantBudget,
  TenantBudgetRequest,
  TreeNode,
  UsageLine,
  Worker,
} from '#protocol';
export type * from './options.js';
export * from './client.js';
export * from './errors.js';
export type * from './memories.js';
export type * from './models.js';
export type * from './budgets.js';
export type * from './board.js';
export type * from './channels.js';
export type * from './claims.js';
