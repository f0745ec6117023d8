import { type DynamicModule, Module } from '@nestjs/common';
import type { Settings } from '#settings';
import { AccessModule } from '../access/index.js';
import { EngineModule } from '../engine/index.js';
import { FleetModule } from '../fleet/index.js';
import { AttemptEnder } from './attempts/attempt-ender.js';
import { AttemptReads } from './attempts/attempt-reads.js';
import { AttemptController } from './attempts/attempt.controller.js';
import { ReportExchange } from './attempts/report-exchange.js';
import { ReportStore } from './attempts/report-store.js';
import { ReportsController } from './attempts/reports.controller.js';
import { AttemptReconciler } from './dispatch/attempt-reconciler.js';
import { AttemptStarter } from './dispatch/attempt-starter.js';
import { Dispatcher } from './dispatch/dispatcher.js';
import { FairnessPromoter } from './dispatch/fairness-promoter.js';
import { JobLockRenewer } from './dispatch/job-lock-renewer.js';
import { ReportRecorder } from './dispatch/report-recorder.js';
import { RequestRecorder } from './dispatch/request-recorder.js';
import { SessionRegistry } from './dispatch/session-registry.js';
import { StepFeed } from './dispatch/step-feed.js';
import { WorkerGateway } from './dispatch/worker-gateway.js';
import { WorkerSessionHandler } from './dispatch/worker-session-handler.js';
import { LaunchStore } from './kubernetes/launch-store.js';
import { PodSessionHandler } from './kubernetes/pod-session-handler.js';
import { DeadlineEnforcer } from './recovery/deadline-enforcer.js';
import { DivergenceRetrier } from './recovery/divergence-retrier.js';
import { PostponementReleaser } from './recovery/postponement-releaser.js';
import { QueueReconciler } from './recovery/queue-reconciler.js';
import { UndoThreadReleaser } from './recovery/undo-thread-releaser.js';
import { WorkerReaper } from './recovery/worker-reaper.js';

@Module({
  imports: [AccessModule, FleetModule, EngineModule],
  controllers: [AttemptController, ReportsController],
  providers: [
    // dispatch
    AttemptReconciler,
    AttemptStarter,
    Dispatcher,
    WorkerSessionHandler,
    FairnessPromoter,
    JobLockRenewer,
    ReportRecorder,
    RequestRecorder,
    SessionRegistry,
    StepFeed,
    WorkerGateway,
    // kubernetes
    LaunchStore,
    PodSessionHandler,
    // attempts
    AttemptEnder,
    AttemptReads,
    ReportExchange,
    ReportStore,
    // recovery
    DeadlineEnforcer,
    DivergenceRetrier,
    PostponementReleaser,
    UndoThreadReleaser,
    WorkerReaper,
    QueueReconciler,
  ],
})
export class ExecutionModule {
  /** Every replica serves the calls of pods. The launcher, and its large client, are loaded only where it is on. */
  static async using({ jobs }: Settings): Promise<DynamicModule> {
    const launcher = jobs && (await import('./kubernetes/launcher/launcher.js'));
    return { module: ExecutionModule, providers: launcher?.LAUNCHER_PROVIDERS };
  }
}
