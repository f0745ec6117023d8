import { Module } from '@nestjs/common';
import { AccessModule } from '../access/index.js';
import { EngineModule } from '../engine/index.js';
import { FleetModule } from '../fleet/index.js';
import { GatewayController } from './gateway/gateway.controller.js';
import { Chats } from './models/chats.js';
import { Embedder } from './models/embedder.js';
import { Engine } from './models/engine.js';
import { Ledger } from './models/ledger.js';
import { LiveCalls } from './models/live-calls.js';
import { Meter } from './models/meter.js';
import { ModelCatalog } from './models/model-catalog.js';
import { ModelMetrics } from './models/model-metrics.js';
import { ModelsController } from './models/models.controller.js';
import { Permits } from './models/permits.js';
import { PromptRedaction } from './models/prompt-redaction.js';

@Module({
  imports: [AccessModule, FleetModule, EngineModule],
  controllers: [ModelsController, GatewayController],
  providers: [
    // models
    Chats,
    Embedder,
    Engine,
    Ledger,
    LiveCalls,
    Meter,
    ModelCatalog,
    ModelMetrics,
    Permits,
    PromptRedaction,
  ],
  exports: [Embedder],
})
export class ModelsModule {}
