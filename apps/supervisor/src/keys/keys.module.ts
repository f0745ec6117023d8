import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/index.js';
import { TasksModule } from '../tasks/index.js';
import { Keys } from './keys.js';
import { KeysController } from './keys.controller.js';

@Module({ imports: [AuthModule, TasksModule], controllers: [KeysController], providers: [Keys] })
export class KeysModule {}
