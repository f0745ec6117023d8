import { Module } from '@nestjs/common';
import { StepsModule, TasksModule } from '../../engine/index.js';
import { RegistryModule } from '../../fleet/index.js';
import { ChannelWatchers } from './channel-watchers.js';
import { ChannelsController } from './channels.controller.js';
import { MessageRemoval } from './message-removal.js';
import { MessageStore } from './message-store.js';
import { MessagesController } from './messages.controller.js';
import { Presence } from './presence.js';
import { PublishRate } from './publish-rate.js';
import { Publisher } from './publisher.js';
import { Questions } from './questions.js';
import { Senders } from './senders.js';
import { Subscriptions } from './subscriptions.js';

@Module({
  imports: [RegistryModule, StepsModule, TasksModule],
  controllers: [ChannelsController, MessagesController],
  providers: [
    ChannelWatchers,
    MessageRemoval,
    MessageStore,
    Presence,
    Publisher,
    PublishRate,
    Questions,
    Senders,
    Subscriptions,
  ],
  exports: [ChannelWatchers, MessageRemoval, MessageStore, Publisher, Senders],
})
export class ChannelsModule {}
