import { Module } from '@nestjs/common';
import { Probes } from './probes.js';
import { HealthController } from './health.controller.js';

@Module({ controllers: [HealthController], providers: [Probes] })
export class HealthModule {}
