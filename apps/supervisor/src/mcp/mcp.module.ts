import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/index.js';
import { EventsModule } from '../events/index.js';
import { RegistryModule } from '../registry/index.js';
import { StepsModule } from '../steps/index.js';
import { TasksModule } from '../tasks/index.js';
import { Calls } from './calls.js';
import { Follower } from './follower.js';
import { McpRoutes } from './mcp.routes.js';
import { Toolbox } from './toolbox.js';

@Module({
  imports: [AuthModule, EventsModule, RegistryModule, StepsModule, TasksModule],
  providers: [Calls, Follower, McpRoutes, Toolbox],
})
export class McpModule {}
