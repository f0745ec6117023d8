import { type DynamicModule, Module } from '@nestjs/common';
import type { Settings } from '#settings';
import { AccessModule } from '../access/index.js';
import { EngineModule } from '../engine/index.js';
import { FleetModule } from '../fleet/index.js';
import { AttemptReconciler } from './dispatch/attempt-reconciler.js';
import { AttemptStarter } from './dispatch/attempt-starter.js';
import { Dispatcher } from './dispatch/dispatcher.js';
import { Enrolment } from './dispatch/enrolment.js';
import { Fairness } from './dispatch/fairness.js';
import { JobRenewal } from './dispatch/job-renewal.js';
import { ReportRecorder } from './dispatch/report-recorder.js';
import { Sessions } from './dispatch/sessions.js';
import { StepFeed } from './dispatch/step-feed.js';
import { WorkerGateway } from './dispatch/worker-gateway.js';
import { AttemptController } from './kubernetes/attempt.controller.js';
import { LaunchStore } from './kubernetes/launch-store.js';
import { PodReception } from './kubernetes/pod-reception.js';
import { Deadlines } from './recovery/deadlines.js';
import { QueueReconciler } from './recovery/queue-reconciler.js';
import { Reaper } from './recovery/reaper.js';

@Module({
  imports: [AccessModule, FleetModule, EngineModule],
  controllers: [AttemptController],
  providers: [
    // dispatch
    AttemptReconciler,
    AttemptStarter,
    Dispatcher,
    Enrolment,
    Fairness,
    JobRenewal,
    ReportRecorder,
    Sessions,
    StepFeed,
    WorkerGateway,
    // kubernetes
    LaunchStore,
    PodReception,
    // recovery
    Deadlines,
    Reaper,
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
