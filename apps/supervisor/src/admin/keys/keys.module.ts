import { Module } from '@nestjs/common';
import { AuthModule } from '../../access/index.js';
import { TasksModule } from '../../engine/index.js';
import { Keys } from './keys.js';
import { KeysController } from './keys.controller.js';

@Module({ imports: [AuthModule, TasksModule], controllers: [KeysController], providers: [Keys] })
export class KeysModule {}
