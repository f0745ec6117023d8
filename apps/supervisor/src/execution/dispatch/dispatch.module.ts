import { Module } from '@nestjs/common';
import { AuthModule } from '../../access/index.js';
import { StepsModule, TasksModule } from '../../engine/index.js';
import { RegistryModule } from '../../fleet/index.js';
import { AttemptAudit } from './attempt-audit.js';
import { AttemptStarter } from './attempt-starter.js';
import { Dispatcher } from './dispatcher.js';
import { Enrolment } from './enrolment.js';
import { Fairness } from './fairness.js';
import { JobRenewal } from './job-renewal.js';
import { ReportRecorder } from './report-recorder.js';
import { Sessions } from './sessions.js';
import { StepFeed } from './step-feed.js';
import { WorkerGateway } from './worker-gateway.js';

@Module({
  imports: [AuthModule, RegistryModule, StepsModule, TasksModule],
  providers: [
    AttemptAudit,
    AttemptStarter,
    Dispatcher,
    Enrolment,
    Fairness,
    JobRenewal,
    ReportRecorder,
    Sessions,
    StepFeed,
    WorkerGateway,
  ],
  exports: [AttemptStarter, Sessions, StepFeed, WorkerGateway],
})
export class DispatchModule {}
