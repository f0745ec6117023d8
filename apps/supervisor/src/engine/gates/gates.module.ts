import { Module } from '@nestjs/common';
import { TasksModule } from '../tasks/index.js';
import { Gatekeeper } from './gatekeeper.js';

@Module({ imports: [TasksModule], providers: [Gatekeeper] })
export class GatesModule {}
