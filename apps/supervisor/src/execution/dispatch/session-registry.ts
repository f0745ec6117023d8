import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { Fleet } from '../../fleet/index.js';
import { Hints } from '../../platform/index.js';
import type { SessionPlacement, Slot, WorkerSession } from './worker-session.js';

/** The workers that are connected to this replica. It emits `slotFreed` when an agent may have gained a free slot. */
@Injectable()
export class SessionRegistry extends EventEmitter<{ slotFreed: [agent: string] }> {
  private readonly byWorker = new Map<string, WorkerSession>();

  constructor(
    private readonly fleet: Fleet,
    hints: Hints,
  ) {
    super();
    hints.on('abort', (key) => this.abort(key));
  }

  all(): WorkerSession[] {
    return [...this.byWorker.values()];
  }

  get(workerId: string): WorkerSession | undefined {
    return this.byWorker.get(workerId);
  }

  placements(agent: string): SessionPlacement[] {
    return this.all().flatMap((session) => session.placementOf(agent) ?? []);
  }

  add(session: WorkerSession): void {
    this.byWorker.get(session.workerId)?.transport.drop('it has connected again');
    this.byWorker.set(session.workerId, session);
    this.fleet.attach(session.workerId, session);
  }

  remove(session: WorkerSession): void {
    session.closed = true;
    if (this.byWorker.get(session.workerId) !== session) return;
    this.byWorker.delete(session.workerId);
    this.fleet.detach(session.workerId);
  }

  occupy(session: WorkerSession, slot: Slot): void {
    this.changeLoad(session, slot, 1);
  }

  vacate(session: WorkerSession, slot: Slot): void {
    this.changeLoad(session, slot, -1);
    this.emit('slotFreed', slot.agent);
  }

  private changeLoad(session: WorkerSession, { agent, mode }: Slot, delta: number): void {
    session.loadOf(agent)[mode] += delta;
    const placement = session.placementOf(agent);
    if (placement) this.fleet.shareLoad(placement);
  }

  private abort(key: string): void {
    for (const session of this.byWorker.values()) {
      const attempt = session.held.get(key);
      if (attempt) session.abort(attempt);
    }
  }
}
