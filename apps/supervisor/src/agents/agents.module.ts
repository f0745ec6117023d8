import { Module } from '@nestjs/common';
import { AccessModule } from '../access/index.js';
import { EngineModule } from '../engine/index.js';
import { FleetModule } from '../fleet/index.js';
import { ModelsModule } from '../models/index.js';
import { Allocator } from './allocation/allocator.js';
import { Consultations } from './allocation/consultations.js';
import { Board } from './board/board.js';
import { BoardController } from './board/board.controller.js';
import { AgentPresence } from './channels/agent-presence.js';
import { ChannelWatchers } from './channels/channel-watchers.js';
import { ChannelsController } from './channels/channels.controller.js';
import { MessageRemoval } from './channels/message-removal.js';
import { MessageStore } from './channels/message-store.js';
import { MessagesController } from './channels/messages.controller.js';
import { PublishRate } from './channels/publish-rate.js';
import { Publisher } from './channels/publisher.js';
import { Questions } from './channels/questions.js';
import { Senders } from './channels/senders.js';
import { SubjectMessages } from './channels/subject-messages.js';
import { Subscriptions } from './channels/subscriptions.js';
import { ClaimStore } from './claims/claim-store.js';
import { ClaimsController } from './claims/claims.controller.js';
import { Documents } from './memory/documents.js';
import { ErasureController } from './memory/erasure.controller.js';
import { Forgetting } from './memory/forgetting.js';
import { MemoriesController } from './memory/memories.controller.js';
import { Permits } from './memory/permits.js';
import { Recall } from './memory/recall.js';
import { Remembering } from './memory/remembering.js';
import { Contents } from './memory/store/contents.js';
import { Drafts } from './memory/store/drafts.js';
import { Erasures } from './memory/store/erasures.js';
import { MemoryReads } from './memory/store/memory-reads.js';
import { ShelfChanges } from './memory/store/shelf-change.js';
import { Shelves } from './memory/store/shelves.js';
import { SubjectMemories } from './memory/subject-memories.js';
import { ConsolidationQueue } from './memory/threads/consolidation-queue.js';
import { Consolidations } from './memory/threads/consolidations.js';
import { ThreadReads } from './memory/threads/thread-reads.js';
import { Threads } from './memory/threads/threads.js';
import { ThreadsController } from './memory/threads/threads.controller.js';
import { Backfill } from './memory/vectors/backfill.js';
import { Embeddings } from './memory/vectors/embeddings.js';
import { VECTOR_STORE } from './memory/vectors/vector-store.provider.js';
import { WordIndex } from './memory/words/word-index.js';
import { Cast } from './rooms/cast.js';
import { History } from './rooms/history.js';
import { Audiences } from './rooms/live/audiences.js';
import { RoomGateway } from './rooms/live/room-gateway.js';
import { Visits } from './rooms/live/visits.js';
import { Posting } from './rooms/posting.js';
import { RoomMessagesController } from './rooms/room-messages.controller.js';
import { RoomPresence } from './rooms/room-presence.js';
import { RoomStore } from './rooms/room-store.js';
import { RoomViews } from './rooms/room-views.js';
import { Rooms } from './rooms/rooms.js';
import { RoomsController } from './rooms/rooms.controller.js';
import { Beats } from './rooms/rounds/beats.js';
import { Conductor } from './rooms/rounds/conductor.js';
import { Hearing } from './rooms/rounds/hearing.js';
import { Minutes } from './rooms/rounds/minutes.js';
import { PersonaTasks } from './rooms/rounds/persona-tasks.js';
import { RoundPlayer } from './rooms/rounds/round-player.js';
import { RoundStarter } from './rooms/rounds/round-starter.js';
import { Scenes } from './rooms/scenes.js';
import { ScenesController } from './rooms/scenes.controller.js';
import { RoomSummaryCleanup } from './rooms/summary-cleanup.js';
import { Triggers } from './rooms/triggers.js';

@Module({
  imports: [AccessModule, FleetModule, EngineModule, ModelsModule],
  controllers: [
    MemoriesController,
    ThreadsController,
    ErasureController,
    ChannelsController,
    MessagesController,
    BoardController,
    ClaimsController,
    RoomMessagesController,
    RoomsController,
    ScenesController,
  ],
  providers: [
    // memory
    Backfill,
    ConsolidationQueue,
    Consolidations,
    Contents,
    Documents,
    Drafts,
    Embeddings,
    Erasures,
    Forgetting,
    MemoryReads,
    Permits,
    Recall,
    Remembering,
    ShelfChanges,
    Shelves,
    SubjectMemories,
    ThreadReads,
    Threads,
    VECTOR_STORE,
    WordIndex,
    // channels
    AgentPresence,
    ChannelWatchers,
    MessageRemoval,
    MessageStore,
    PublishRate,
    Publisher,
    Questions,
    Senders,
    SubjectMessages,
    Subscriptions,
    // board
    Board,
    // claims
    ClaimStore,
    // allocation
    Allocator,
    Consultations,
    // rooms
    Audiences,
    Beats,
    Cast,
    Conductor,
    Hearing,
    History,
    Minutes,
    PersonaTasks,
    Posting,
    RoomGateway,
    RoomSummaryCleanup,
    RoomPresence,
    RoomStore,
    RoomViews,
    Rooms,
    RoundPlayer,
    RoundStarter,
    Scenes,
    Triggers,
    Visits,
  ],
  exports: [Allocator, Forgetting, MessageRemoval, Questions, RoomSummaryCleanup],
})
export class AgentsModule {}
