import { Module } from '@nestjs/common';
import { RegistryModule } from '../registry/index.js';
import { RoutingModule } from '../routing/index.js';
import { TasksModule } from '../tasks/index.js';
import { Allocator } from './allocator.js';
import { Consultations } from './consultations.js';

@Module({ imports: [RegistryModule, RoutingModule, TasksModule], providers: [Allocator, Consultations] })
export class AllocationModule {}
