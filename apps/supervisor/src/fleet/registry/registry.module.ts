import { Module } from '@nestjs/common';
import { AgentStore } from './agent-store.js';
import { AgentsController } from './agents.controller.js';
import { Catalog } from './catalog.js';
import { Fleet } from './fleet.js';
import { JobFleet } from './job-fleet.js';
import { LoadStore } from './load-store.js';
import { WorkerStore } from './worker-store.js';
import { WorkersController } from './workers.controller.js';

@Module({
  controllers: [AgentsController, WorkersController],
  providers: [AgentStore, Catalog, Fleet, JobFleet, LoadStore, WorkerStore],
  exports: [Catalog, Fleet, JobFleet, LoadStore, WorkerStore],
})
export class RegistryModule {}
