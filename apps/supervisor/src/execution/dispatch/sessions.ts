import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { Fleet } from '../../fleet/index.js';
import { Hints } from '../../platform/index.js';
import type { Session, SessionPlacement, Slot } from './session.js';

/** The workers that are connected to this replica. It emits `room` when an agent may have gained a free slot. */
@Injectable()
export class Sessions extends EventEmitter<{ room: [agent: string] }> {
  private readonly byWorker = new Map<string, Session>();

  constructor(
    private readonly fleet: Fleet,
    hints: Hints,
  ) {
    super();
    hints.on('abort', (key) => this.abort(key));
  }

  all(): Session[] {
    return [...this.byWorker.values()];
  }

  get(workerId: string): Session | undefined {
    return this.byWorker.get(workerId);
  }

  placements(agent: string): SessionPlacement[] {
    return this.all().flatMap((session) => session.placementOf(agent) ?? []);
  }

  add(session: Session): void {
    this.byWorker.get(session.workerId)?.wire.drop('it has connected again');
    this.byWorker.set(session.workerId, session);
    this.fleet.attach(session.workerId, session);
  }

  remove(session: Session): void {
    session.closed = true;
    if (this.byWorker.get(session.workerId) !== session) return;
    this.byWorker.delete(session.workerId);
    this.fleet.detach(session.workerId);
  }

  occupy(session: Session, slot: Slot): void {
    this.changeLoad(session, slot, 1);
  }

  vacate(session: Session, slot: Slot): void {
    this.changeLoad(session, slot, -1);
    this.emit('room', slot.agent);
  }

  private changeLoad(session: Session, { agent, mode }: Slot, change: number): void {
    session.loadOf(agent)[mode] += change;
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
