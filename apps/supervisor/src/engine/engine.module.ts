import { Module } from '@nestjs/common';
import { AccessModule } from '../access/index.js';
import { FleetModule } from '../fleet/index.js';
import { ArtifactExport } from './artifacts/artifact-export.js';
import { ArtifactStore } from './artifacts/artifact-store.js';
import { ArtifactsController } from './artifacts/artifacts.controller.js';
import { UploadBodies } from './artifacts/upload-bodies.js';
import { BudgetWaker } from './budgets/budget-waker.js';
import { BudgetsController } from './budgets/budgets.controller.js';
import { Ceilings } from './budgets/ceilings.js';
import { Exhaustion } from './budgets/exhaustion.js';
import { Holds } from './budgets/holds.js';
import { Payers } from './budgets/payers.js';
import { UsageController } from './budgets/usage.controller.js';
import { ChangesController } from './events/changes.controller.js';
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
import { ScheduleStore } from './schedules/schedule-store.js';
import { SchedulesController } from './schedules/schedules.controller.js';
import { SubjectSchedules } from './schedules/subject-schedules.js';
import { Ticker } from './schedules/ticker.js';
import { Approvals } from './steps/approvals.js';
import { ApprovalsController } from './steps/approvals.controller.js';
import { ChildPlanner } from './steps/child-planner.js';
import { Signals } from './steps/signals.js';
import { StepExport } from './steps/step-export.js';
import { StepReads } from './steps/step-reads.js';
import { StepsController } from './steps/steps.controller.js';
import { Timers } from './steps/timers.js';
import { WaitOpener } from './steps/wait-opener.js';
import { InterventionsController } from './tasks/interventions.controller.js';
import { AttemptExport } from './tasks/read/attempt-export.js';
import { EndWatchers } from './tasks/read/end-watchers.js';
import { Lineages } from './tasks/read/lineages.js';
import { TaskReads } from './tasks/read/task-reads.js';
import { TaskScans } from './tasks/read/task-scans.js';
import { TaskSearch } from './tasks/read/task-search.js';
import { TaskViews } from './tasks/read/task-views.js';
import { Aftermath } from './tasks/state/aftermath.js';
import { Interventions } from './tasks/state/interventions.js';
import { Lifecycle } from './tasks/state/lifecycle.js';
import { TaskWrites } from './tasks/state/task-writes.js';
import { Trees } from './tasks/state/trees.js';
import { Payloads } from './tasks/store/payloads.js';
import { Backlog } from './tasks/submit/backlog.js';
import { Drafter } from './tasks/submit/drafter.js';
import { Idempotency } from './tasks/submit/idempotency.js';
import { Pressure } from './tasks/submit/pressure.js';
import { RootStore } from './tasks/submit/root-store.js';
import { Submitter } from './tasks/submit/submitter.js';
import { TaskAnswers } from './tasks/task-answers.js';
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
    Aftermath,
    AttemptExport,
    Backlog,
    Drafter,
    EndWatchers,
    Idempotency,
    Interventions,
    Lifecycle,
    Lineages,
    Payloads,
    Pressure,
    RootStore,
    Submitter,
    TaskAnswers,
    TaskReads,
    TaskScans,
    TaskSearch,
    TaskViews,
    TaskWrites,
    Trees,
    // budgets
    BudgetWaker,
    Ceilings,
    Exhaustion,
    Holds,
    Payers,
    // gates
    Gatekeeper,
    // steps
    Approvals,
    ChildPlanner,
    Signals,
    StepExport,
    StepReads,
    Timers,
    WaitOpener,
    // graphs
    GraphBuilder,
    // forks
    Forker,
    // artifacts
    ArtifactExport,
    ArtifactStore,
    UploadBodies,
    // events
    EventExport,
    EventStore,
    EventStreams,
    TenantWatchers,
    TimelineStore,
    TreeWatchers,
    // schedules
    ScheduleStore,
    SubjectSchedules,
    Ticker,
  ],
  exports: [
    Approvals,
    Backlog,
    Ceilings,
    Drafter,
    EndWatchers,
    EventStore,
    Exhaustion,
    Holds,
    Interventions,
    Lifecycle,
    Lineages,
    Payers,
    Payloads,
    StepReads,
    Submitter,
    TaskAnswers,
    TaskReads,
    TaskScans,
    TaskSearch,
    TaskViews,
    TaskWrites,
    TreeWatchers,
    Trees,
    WaitOpener,
  ],
})
export class EngineModule {}
