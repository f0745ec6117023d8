import { Module } from '@nestjs/common';
import { TasksModule } from '../../engine/index.js';
import { RegistryModule, RoutingModule } from '../../fleet/index.js';
import { Allocator } from './allocator.js';
import { Consultations } from './consultations.js';

@Module({ imports: [RegistryModule, RoutingModule, TasksModule], providers: [Allocator, Consultations] })
export class AllocationModule {}
