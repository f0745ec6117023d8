import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { DutyScheduler, type Duty, Hints, Watchers } from '../../platform/index.js';
import { type ChannelRef, channelKey, MessageStore } from './message-store.js';

function parseChannelKey(key: string): ChannelRef {
  const [tenant = '', channel = ''] = decodeURIComponent(key).split('\0');
  return { tenant, channel };
}

/** Wakes the streams whose channel has new messages: on a hint, or failing that, by one poll for all of them. */
@Injectable()
export class ChannelWatchers extends Watchers implements Duty, BeforeApplicationShutdown {
  private heads = new Map<string, number>();

  constructor(
    private readonly messages: MessageStore,
    private readonly hints: Hints,
    duties: DutyScheduler,
  ) {
    super();
    hints.on('channel', (key) => this.wake(key));
    duties.every(500, this);
  }

  announce(channel: ChannelRef): void {
    this.hints.send('channel', channelKey(channel));
  }

  async tick(): Promise<void> {
    const keys = this.keys();
    const states = await this.messages.statesOf(keys.map(parseChannelKey));
    const before = this.heads;
    this.heads = new Map(keys.map((key, index) => [key, states[index]?.seq ?? 0]));
    for (const [key, seq] of this.heads) if (before.get(key) !== seq) this.wake(key);
  }

  beforeApplicationShutdown(): void {
    this.close();
  }
}
