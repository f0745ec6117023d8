import { Module } from '@nestjs/common';
import { RegistryModule } from '../registry/index.js';
import { Router } from './router.js';

@Module({ imports: [RegistryModule], providers: [Router], exports: [Router] })
export class RoutingModule {}
