import { Module } from '@nestjs/common';
import { ModelsModule } from '../models/index.js';
import { GatewayController } from './gateway.controller.js';

@Module({ imports: [ModelsModule], controllers: [GatewayController] })
export class GatewayModule {}
