import { Module } from '@nestjs/common';
import { AuthModule } from '../../access/index.js';
import { BudgetsModule, TasksModule } from '../../engine/index.js';
import { RegistryModule } from '../../fleet/index.js';
import { BoardModule } from '../board/index.js';
import { ChannelsModule } from '../channels/index.js';
import { MemoryModule } from '../memory/index.js';
import { Cast } from './cast.js';
import { History } from './history.js';
import { Audiences } from './live/audiences.js';
import { RoomGateway } from './live/room-gateway.js';
import { Visits } from './live/visits.js';
import { Posting } from './posting.js';
import { Presence } from './presence.js';
import { RoomMessagesController } from './room-messages.controller.js';
import { RoomStore } from './room-store.js';
import { RoomViews } from './room-views.js';
import { Rooms } from './rooms.js';
import { RoomsController } from './rooms.controller.js';
import { Beats } from './rounds/beats.js';
import { Conductor } from './rounds/conductor.js';
import { Hearing } from './rounds/hearing.js';
import { Minutes } from './rounds/minutes.js';
import { PersonaTasks } from './rounds/persona-tasks.js';
import { RoundPlayer } from './rounds/round-player.js';
import { RoundStarter } from './rounds/round-starter.js';
import { Scenes } from './scenes.js';
import { ScenesController } from './scenes.controller.js';
import { Triggers } from './triggers.js';

@Module({
  imports: [
    AuthModule,
    BoardModule,
    BudgetsModule,
    ChannelsModule,
    MemoryModule,
    RegistryModule,
    TasksModule,
  ],
  controllers: [RoomMessagesController, RoomsController, ScenesController],
  providers: [
    Audiences,
    Beats,
    Cast,
    Conductor,
    Hearing,
    History,
    Minutes,
    PersonaTasks,
    Posting,
    Presence,
    RoomGateway,
    RoomStore,
    RoomViews,
    Rooms,
    RoundPlayer,
    RoundStarter,
    Scenes,
    Triggers,
    Visits,
  ],
})
export class RoomsModule {}
