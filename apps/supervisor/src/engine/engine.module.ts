import { Module } from '@nestjs/common';
import { AccessModule } from '../access/index.js';
import { FleetModule } from '../fleet/index.js';
import { ArtifactExport } from './artifacts/artifact-export.js';
import { ArtifactStore } from './artifacts/artifact-store.js';
import { ArtifactsController } from './artifacts/artifacts.controller.js';
import { UploadBodyParser } from './artifacts/upload-body-parser.js';
import { BudgetExhaustion } from './budgets/budget-exhaustion.js';
import { BudgetHolds } from './budgets/budget-holds.js';
import { BudgetLimits } from './budgets/budget-limits.js';
import { BudgetWaker } from './budgets/budget-waker.js';
import { BudgetsController } from './budgets/budgets.controller.js';
import { DefaultBudgets } from './budgets/default-budgets.js';
import { PayerResolver } from './budgets/payer-resolver.js';
import { UsageController } from './budgets/usage.controller.js';
import { ChangesController } from './events/changes.controller.js';
import { EventEraser } from './events/event-eraser.js';
import { EventExport } from './events/event-export.js';
import { EventStore } from './events/event-store.js';
import { EventStreams } from './events/event-streams.js';
import { EventsController } from './events/events.controller.js';
import { TenantWatchers } from './events/tenant-watchers.js';
import { TimelineStore } from './events/timeline-store.js';
import { TimelinesController } from './events/timelines.controller.js';
import { TreeWatchers } from './events/tree-watchers.js';
import { Forker } from './forks/forker.js';
import { ForksController } from './forks/forks.controller.js';
import { Gatekeeper } from './gates/gatekeeper.js';
import { GraphBuilder } from './graphs/graph-builder.js';
import { GraphsController } from './graphs/graphs.controller.js';
import { ProgramEvents } from './programs/program-events.js';
import { ProgramJournal } from './programs/program-journal.js';
import { ProgramOutcomes } from './programs/program-outcomes.js';
import { ProgramSteps } from './programs/program-steps.js';
import { ProgramUndo } from './programs/program-undo.js';
import { ProgramWaits } from './programs/program-waits.js';
import { ScheduleStore } from './schedules/schedule-store.js';
import { ScheduleTicker } from './schedules/schedule-ticker.js';
import { SchedulesController } from './schedules/schedules.controller.js';
import { SubjectSchedules } from './schedules/subject-schedules.js';
import { ApprovalService } from './steps/approval-service.js';
import { ApprovalsController } from './steps/approvals.controller.js';
import { AttemptSteps } from './steps/attempt-steps.js';
import { PastReads } from './steps/past-reads.js';
import { ChildPlanner } from './steps/child-planner.js';
import { ModelChoices } from './steps/model-choices.js';
import { SignalSender } from './steps/signal-sender.js';
import { MapResultReads } from './steps/map-result-reads.js';
import { ModelSteps } from './steps/model-steps.js';
import { StepEraser } from './steps/step-eraser.js';
import { StepExport } from './steps/step-export.js';
import { StepReads } from './steps/step-reads.js';
import { StepsController } from './steps/steps.controller.js';
import { TimerProcessor } from './steps/timer-processor.js';
import { WaitOpener } from './steps/wait-opener.js';
import { InterventionsController } from './tasks/interventions.controller.js';
import { PayloadEraser } from './tasks/payload-eraser.js';
import { AttemptExport } from './tasks/read/attempt-export.js';
import { EndWatchers } from './tasks/read/end-watchers.js';
import { LineageReads } from './tasks/read/lineage-reads.js';
import { TaskReads } from './tasks/read/task-reads.js';
import { TaskScans } from './tasks/read/task-scans.js';
import { TaskSearch } from './tasks/read/task-search.js';
import { TaskViews } from './tasks/read/task-views.js';
import { AfterCommit } from './tasks/state/after-commit.js';
import { Postponements } from './tasks/state/postponements.js';
import { TaskResumer } from './tasks/state/task-resumer.js';
import { ReportRedactor } from './tasks/state/report-redactor.js';
import { TaskControl } from './tasks/state/task-control.js';
import { TaskLifecycle } from './tasks/state/task-lifecycle.js';
import { TaskWrites } from './tasks/state/task-writes.js';
import { TreeTransactions } from './tasks/state/tree-transactions.js';
import { PayloadCodec } from './tasks/store/payload-codec.js';
import { BacklogLimit } from './tasks/submit/backlog-limit.js';
import { SubmitBackpressure } from './tasks/submit/backpressure.js';
import { Continuer } from './tasks/submit/continuer.js';
import { Idempotency } from './tasks/submit/idempotency.js';
import { RootStore } from './tasks/submit/root-store.js';
import { Submitter } from './tasks/submit/submitter.js';
import { TaskFactory } from './tasks/submit/task-factory.js';
import { TaskResponder } from './tasks/task-responder.js';
import { TasksController } from './tasks/tasks.controller.js';

@Module({
  imports: [AccessModule, FleetModule],
  controllers: [
    TasksController,
    InterventionsController,
    BudgetsController,
    UsageController,
    ApprovalsController,
    StepsController,
    GraphsController,
    ForksController,
    ArtifactsController,
    ChangesController,
    EventsController,
    TimelinesController,
    SchedulesController,
  ],
  providers: [
    // tasks
    AfterCommit,
    AttemptExport,
    BacklogLimit,
    TaskFactory,
    EndWatchers,
    Idempotency,
    ReportRedactor,
    TaskControl,
    TaskLifecycle,
    LineageReads,
    PayloadCodec,
    PayloadEraser,
    Postponements,
    TaskResumer,
    SubmitBackpressure,
    RootStore,
    Submitter,
    Continuer,
    TaskResponder,
    TaskReads,
    TaskScans,
    TaskSearch,
    TaskViews,
    TaskWrites,
    TreeTransactions,
    // budgets
    BudgetWaker,
    BudgetLimits,
    BudgetExhaustion,
    BudgetHolds,
    DefaultBudgets,
    PayerResolver,
    // gates
    Gatekeeper,
    // steps
    ApprovalService,
    AttemptSteps,
    ChildPlanner,
    ModelChoices,
    PastReads,
    SignalSender,
    MapResultReads,
    ModelSteps,
    StepEraser,
    StepExport,
    StepReads,
    TimerProcessor,
    WaitOpener,
    // graphs
    GraphBuilder,
    // forks
    Forker,
    // artifacts
    ArtifactExport,
    ArtifactStore,
    UploadBodyParser,
    // events
    EventEraser,
    EventExport,
    EventStore,
    EventStreams,
    TenantWatchers,
    TimelineStore,
    TreeWatchers,
    // programs
    ProgramEvents,
    ProgramJournal,
    ProgramOutcomes,
    ProgramSteps,
    ProgramUndo,
    ProgramWaits,
    // schedules
    ScheduleStore,
    SubjectSchedules,
    ScheduleTicker,
  ],
  exports: [
    ApprovalService,
    ArtifactStore,
    AttemptSteps,
    PastReads,
    Postponements,
    BacklogLimit,
    BudgetLimits,
    TaskFactory,
    EndWatchers,
    EventStore,
    BudgetExhaustion,
    BudgetHolds,
    TaskControl,
    TaskLifecycle,
    LineageReads,
    ModelSteps,
    PayerResolver,
    PayloadCodec,
    ProgramEvents,
    ProgramJournal,
    ProgramOutcomes,
    ProgramSteps,
    ProgramUndo,
    ProgramWaits,
    StepReads,
    Submitter,
    Continuer,
    TaskResponder,
    TaskReads,
    TaskScans,
    TaskSearch,
    TaskViews,
    TaskWrites,
    TreeWatchers,
    TreeTransactions,
    WaitOpener,
  ],
})
export class EngineModule {}
