import { Module } from '@nestjs/common';
import { AccessModule } from '../access/index.js';
import { EngineModule } from '../engine/index.js';
import { FleetModule } from '../fleet/index.js';
import { GatewayController } from './gateway/gateway.controller.js';
import { ActiveCallTracker } from './models/active-call-tracker.js';
import { CallMeter } from './models/call-meter.js';
import { ChatService } from './models/chat-service.js';
import { Embedder } from './models/embedder.js';
import { ModelCatalog } from './models/model-catalog.js';
import { ModelEngine } from './models/model-engine.js';
import { ModelMetrics } from './models/model-metrics.js';
import { ModelsController } from './models/models.controller.js';
import { PromptRedactor } from './models/prompt-redactor.js';
import { ProviderLimiter } from './models/provider-limiter.js';
import { ReservationLedger } from './models/reservation-ledger.js';

@Module({
  imports: [AccessModule, FleetModule, EngineModule],
  controllers: [ModelsController, GatewayController],
  providers: [
    // models
    ChatService,
    Embedder,
    ModelEngine,
    ReservationLedger,
    ActiveCallTracker,
    CallMeter,
    ModelCatalog,
    ModelMetrics,
    ProviderLimiter,
    PromptRedactor,
  ],
  exports: [Embedder],
})
export class ModelsModule {}
