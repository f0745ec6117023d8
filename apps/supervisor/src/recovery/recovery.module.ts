import { Module } from '@nestjs/common';
import { MetricsModule } from '../metrics/index.js';
import { RegistryModule } from '../registry/index.js';
import { TasksModule } from '../tasks/index.js';
import { Deadlines } from './deadlines.js';
import { Reaper } from './reaper.js';
import { Reconciler } from './reconciler.js';

@Module({ imports: [MetricsModule, RegistryModule, TasksModule], providers: [Deadlines, Reaper, Reconciler] })
export class RecoveryModule {}
