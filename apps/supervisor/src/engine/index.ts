// Durable work: tasks and their states, steps, gates, budgets, graphs, forks, artifacts, events and schedules.
export { ArtifactStore, SEALED_CHUNKS } from './artifacts/index.js';
export { ArtifactRow } from './artifacts/store/index.js';
export { Ceilings, Exhaustion, Holds, type Payer, type PayerRef, Payers, statusOf } from './budgets/index.js';
export {
  type Balance,
  budgetRefOf,
  type Charge,
  describeShortfall,
  nameOfBudget,
  NO_CHARGE,
  ownerOf,
  roomAccount,
  TaskCounts,
  toUsage,
  toUsd,
  UsageRow,
} from './budgets/store/index.js';
export { EngineModule } from './engine.module.js';
export {
  EVENT_PAGE,
  EventStore,
  heartbeatsUntil,
  type StoredEvent,
  streamTo,
  TreeWatchers,
} from './events/index.js';
export { ScheduleRow, ScheduleStore, SEALED_SCHEDULES } from './schedules/index.js';
export {
  Approvals,
  proposalOf,
  QuestionPlanner,
  StepReads,
  type WaitDetails,
  WaitOpener,
} from './steps/index.js';
export { StepRow } from './steps/store/index.js';
export { IDEMPOTENCY_KEY, idempotencyKeyOf, parentSpanOf, TaskAnswers } from './tasks/index.js';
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
  AttemptRow,
  budgetBelow,
  deliveryOf,
  type NewTask,
  payloadOf,
  Payloads,
  rootBudget,
  SEALED_PAYLOADS,
  TASK_COLUMNS,
  TaskRow,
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
