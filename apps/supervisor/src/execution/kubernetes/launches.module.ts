import { Module } from '@nestjs/common';
import { TasksModule } from '../../engine/index.js';
import { LaunchStore } from './launch-store.js';

@Module({ imports: [TasksModule], providers: [LaunchStore], exports: [LaunchStore] })
export class LaunchesModule {}
