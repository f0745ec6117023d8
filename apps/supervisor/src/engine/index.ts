// Durable work: tasks and their states, steps, gates, budgets, graphs, forks, artifacts, events and schedules.
export { ARTIFACT_TABLES, type ArtifactRow, ArtifactStore } from './artifacts/index.js';
export {
  BUDGET_TABLES,
  BudgetExhaustion,
  BudgetHolds,
  BudgetLimits,
  budgetStatusOf,
  type Payer,
  type PayerRef,
  PayerResolver,
} from './budgets/index.js';
export {
  accountOwnerOf,
  type Balance,
  budgetBelow,
  budgetRefOf,
  type Charge,
  describeShortfall,
  nameOfBudget,
  NO_CHARGE,
  OPEN_ACCOUNTS_OF_TREES,
  roomAccount,
  rootBudget,
  TaskCounts,
  toUsage,
  toUsd,
} from './budgets/store/index.js';
export { EngineModule } from './engine.module.js';
export {
  EVENT_PAGE,
  EVENT_TABLES,
  EventStore,
  heartbeatsUntil,
  type StoredEvent,
  streamTo,
  TreeWatchers,
} from './events/index.js';
export { GATE_TABLES } from './gates/index.js';
export { dropThreads } from './gates/store/index.js';
export { GRAPH_TABLES } from './graphs/index.js';
export {
  isUndo,
  PROGRAM_TABLES,
  ProgramEvents,
  ProgramJournal,
  ProgramOutcomes,
  ProgramSteps,
  ProgramUndo,
  ProgramWaits,
  type ReportCounts,
  viewOf,
  Violation,
} from './programs/index.js';
export { SCHEDULE_TABLES } from './schedules/index.js';
export {
  ApprovalService,
  AttemptSteps,
  ModelSteps,
  PastReads,
  QuestionPlanner,
  STEP_TABLES,
  StepReads,
  type WaitDetails,
  WaitOpener,
} from './steps/index.js';
export type { ModelStepRef, ReplyPlace } from './steps/store/index.js';
export {
  IDEMPOTENCY_KEY,
  idempotencyKeyOf,
  parentSpanOf,
  TASK_TABLES,
  TaskResponder,
  watchedIdOf,
} from './tasks/index.js';
export {
  AGENTS_OF_TENANT,
  ANY_OVERDUE,
  ANY_QUEUED,
  EndWatchers,
  type Lineage,
  LineageReads,
  LISTED,
  type QueueGroup,
  type QueueGroupEntry,
  shownTo,
  TaskReads,
  TaskScans,
  TaskSearch,
  TaskViews,
} from './tasks/read/index.js';
export {
  type AttemptReport,
  CANCEL,
  moveAtDeadline,
  Postponements,
  type StartedAttempt,
  stepOutcomeOf,
  TaskControl,
  TaskLifecycle,
  TaskWrites,
  TreeTransaction,
  TreeTransactions,
  WAKE,
} from './tasks/state/index.js';
export {
  CLEAR_SUBJECT,
  DELETE_CHILDREN,
  DELETE_DESCENDANTS,
  DROP_COPIED_SUBJECT,
  INSERT_COPIED_SUBJECTS,
  IS_RUNNING_ALONE,
  jobRefOf,
  lastLinkIn,
  linksOf,
  LOCK_TREES,
  makeChildOf,
  MARK_ERASED,
  type NewTask,
  oldestDataIn,
  PayloadCodec,
  payloadOf,
  TASK_COLUMNS,
  TaskRow,
  threadOf,
  updateLaunchedAttempts,
} from './tasks/store/index.js';
export {
  BacklogLimit,
  budgetOfRoot,
  Continuer,
  idempotencyMismatch,
  newRootTask,
  type SubmitRequest,
  type Submitted,
  Submitter,
  TaskFactory,
  WebhookPolicy,
} from './tasks/submit/index.js';
