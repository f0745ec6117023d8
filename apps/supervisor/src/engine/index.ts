// Durable work: tasks and their states, steps, gates, budgets, graphs, forks, artifacts, events and schedules.
export { ARTIFACT_TABLES } from './artifacts/index.js';
export {
  BUDGET_TABLES,
  Ceilings,
  Exhaustion,
  Holds,
  type Payer,
  type PayerRef,
  Payers,
  statusOf,
} from './budgets/index.js';
export {
  type Balance,
  budgetBelow,
  budgetRefOf,
  type Charge,
  describeShortfall,
  nameOfBudget,
  NO_CHARGE,
  OPEN_ACCOUNTS_OF_TREES,
  ownerOf,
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
export { GRAPH_TABLES } from './graphs/index.js';
export { SCHEDULE_TABLES } from './schedules/index.js';
export {
  Approvals,
  QuestionPlanner,
  STEP_TABLES,
  StepReads,
  type WaitDetails,
  WaitOpener,
} from './steps/index.js';
export { IDEMPOTENCY_KEY, idempotencyKeyOf, parentSpanOf, TASK_TABLES, TaskAnswers } from './tasks/index.js';
export {
  AGENTS_OF_TENANT,
  ANY_LINE,
  ANY_OVERDUE,
  EndWatchers,
  type Line,
  type Lineage,
  Lineages,
  type LineEntry,
  LISTED,
  TaskReads,
  TaskScans,
  TaskSearch,
  TaskViews,
} from './tasks/read/index.js';
export {
  type AttemptReport,
  backoffAfter,
  CANCEL,
  type Claimed,
  Interventions,
  Lifecycle,
  moveAfter,
  moveAtDeadline,
  outcomeOf,
  TaskWrites,
  TreeChange,
  Trees,
} from './tasks/state/index.js';
export {
  adopt,
  DELETE_DESCENDANTS,
  deliveryOf,
  LOCK_TREES,
  type NewTask,
  payloadOf,
  Payloads,
  TASK_COLUMNS,
  TaskRow,
  updateLaunchedAttempts,
} from './tasks/store/index.js';
export {
  Backlog,
  budgetOfRoot,
  Drafter,
  draftOf,
  mismatch,
  type Order,
  type Submitted,
  Submitter,
  WebhookPolicy,
} from './tasks/submit/index.js';
