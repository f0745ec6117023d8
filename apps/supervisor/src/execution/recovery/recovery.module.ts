import { Module } from '@nestjs/common';
import { TasksModule } from '../../engine/index.js';
import { MetricsModule, RegistryModule } from '../../fleet/index.js';
import { Deadlines } from './deadlines.js';
import { Reaper } from './reaper.js';
import { Reconciler } from './reconciler.js';

@Module({ imports: [MetricsModule, RegistryModule, TasksModule], providers: [Deadlines, Reaper, Reconciler] })
export class RecoveryModule {}
