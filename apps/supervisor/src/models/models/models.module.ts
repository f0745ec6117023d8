import { Module } from '@nestjs/common';
import { BudgetsModule, UsageRow } from '../../engine/index.js';
import { MetricsModule } from '../../fleet/index.js';
import { Chats } from './chats.js';
import { Embedder } from './embedder.js';
import { Engine } from './engine.js';
import { Ledger } from './ledger.js';
import { LiveCalls } from './live-calls.js';
import { Meter } from './meter.js';
import { ModelCatalog } from './model-catalog.js';
import { ModelMetrics } from './model-metrics.js';
import { ModelsController } from './models.controller.js';
import { Permits } from './permits.js';
import { PromptRedaction } from './prompt-redaction.js';

export const MODELS_ENTITIES = [UsageRow];

const shared = [Chats, Embedder, ModelCatalog];

@Module({
  imports: [BudgetsModule, MetricsModule],
  controllers: [ModelsController],
  providers: [...shared, Engine, Ledger, LiveCalls, Meter, ModelMetrics, Permits, PromptRedaction],
  exports: shared,
})
export class ModelsModule {}
