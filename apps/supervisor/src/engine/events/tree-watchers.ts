import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { DutyScheduler, type Duty, Hints, Watchers } from '../../platform/index.js';
import { EventStore } from './event-store.js';

/** Wakes the streams whose tree has new events: on a hint, or failing that, by one poll for all of them. */
@Injectable()
export class TreeWatchers extends Watchers implements Duty, BeforeApplicationShutdown {
  private heads = new Map<string, number>();

  constructor(
    private readonly events: EventStore,
    hints: Hints,
    duties: DutyScheduler,
  ) {
    super();
    hints.on('tree', (rootId) => this.wake(rootId));
    duties.every(500, this);
  }

  async tick(): Promise<void> {
    const rootIds = this.keys();
    if (rootIds.length === 0) return;
    const before = this.heads;
    this.heads = await this.events.heads(rootIds);
    for (const rootId of rootIds) {
      const head = this.heads.get(rootId);
      if (head === undefined || head !== before.get(rootId)) this.wake(rootId);
    }
  }

  beforeApplicationShutdown(): void {
    this.close();
  }
}
