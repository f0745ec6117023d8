import { Module } from '@nestjs/common';
import { AccessModule } from '../access/index.js';
import { EngineModule } from '../engine/index.js';
import { FleetModule } from '../fleet/index.js';
import { AnthropicController } from './gateway/anthropic.controller.js';
import { AttemptFailer } from './gateway/attempt-failer.js';
import { Gateway } from './gateway/gateway.js';
import { OpenAiController } from './gateway/openai.controller.js';
import { ReplySteps } from './gateway/reply-steps.js';
import { RequestPreparer } from './gateway/request-preparer.js';
import { ReferenceResolver, ResponsesApi } from './gateway/responses/index.js';
import { UnservedRoutes } from './gateway/unserved-routes.js';
import { ActiveCallTracker } from './models/active-call-tracker.js';
import { CallMeter } from './models/call-meter.js';
import { CallReserver } from './models/call-reserver.js';
import { ChatService } from './models/chat-service.js';
import { Embedder } from './models/embedder.js';
import { ArtifactSource } from './models/media/artifact-source.js';
import { MediaInspector } from './models/media/media-inspector.js';
import { ModelCatalog } from './models/model-catalog.js';
import { ModelEngine } from './models/model-engine.js';
import { ModelMetrics } from './models/model-metrics.js';
import { ModelsController } from './models/models.controller.js';
import { PromptRedactor } from './models/prompt-redactor.js';
import { ProviderLimiter } from './models/provider-limiter.js';
import { Overruns } from './models/overruns.js';
import { ReservationLedger } from './models/reservation-ledger.js';
import { StepChats } from './models/step-chats.js';
import { TokenCounter } from './models/token-counter.js';
import { CallReads } from './record/call-reads.js';
import { CallRecorder } from './record/call-recorder.js';
import { ModelCallsController } from './record/model-calls.controller.js';
import { PartCodec } from './record/part-codec.js';
import { PartReads } from './record/part-reads.js';
import { RecordEraser } from './record/record-eraser.js';
import { RecordedReplies } from './record/recorded-replies.js';
import { RequestStore } from './record/request-store.js';

@Module({
  imports: [AccessModule, FleetModule, EngineModule],
  controllers: [ModelsController, ModelCallsController, OpenAiController, AnthropicController],
  providers: [
    // record
    CallReads,
    CallRecorder,
    PartCodec,
    PartReads,
    RecordEraser,
    RecordedReplies,
    RequestStore,
    // models
    ChatService,
    ArtifactSource,
    MediaInspector,
    StepChats,
    Embedder,
    ModelEngine,
    ReservationLedger,
    Overruns,
    ActiveCallTracker,
    CallMeter,
    CallReserver,
    ModelCatalog,
    ModelMetrics,
    ProviderLimiter,
    PromptRedactor,
    TokenCounter,
    // gateway
    AttemptFailer,
    Gateway,
    ReferenceResolver,
    ReplySteps,
    UnservedRoutes,
    RequestPreparer,
    ResponsesApi,
  ],
  exports: [Embedder, RecordEraser],
})
export class ModelsModule {}
