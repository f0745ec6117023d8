import { Module } from '@nestjs/common';
import { AuthModule } from '../../access/index.js';
import { EventsModule, StepsModule, TasksModule } from '../../engine/index.js';
import { RegistryModule } from '../../fleet/index.js';
import { Calls } from './calls.js';
import { Follower } from './follower.js';
import { McpRoutes } from './mcp.routes.js';
import { Toolbox } from './toolbox.js';

@Module({
  imports: [AuthModule, EventsModule, RegistryModule, StepsModule, TasksModule],
  providers: [Calls, Follower, McpRoutes, Toolbox],
})
export class McpModule {}
