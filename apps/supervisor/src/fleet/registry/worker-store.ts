import { Injectable } from '@nestjs/common';
import { LessThan } from 'typeorm';
import { type Hello, type PageQuery, Refusal } from '#protocol';
import type { LoadFault } from '#protocol/load-faults';
import { Config } from '../../config/index.js';
import { Database, DutyScheduler } from '../../platform/index.js';
import type { Offer } from './placement.js';
import { WorkerRow } from './worker.entity.js';

/** One connection of one worker. */
export interface SessionRef {
  workerId: string;
  sessionId: string;
}

export interface WorkerPresence {
  state: 'online' | 'draining';
  offers: Offer[];
  faults: LoadFault[];
}

const faultsColumn = ({ faults }: WorkerPresence) => (faults.length > 0 ? JSON.stringify(faults) : null);

const JOIN = {
  name: 'join worker',
  text: `
    INSERT INTO godmode.workers (id, session_id, state, offers, name, pid, key_id, faults)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
    ON CONFLICT (id) DO UPDATE SET session_id = $2, state = $3, offers = $4, faults = $8, seen_at = now()
    WHERE workers.key_id IS NOT DISTINCT FROM $7 RETURNING id`,
};

const CURRENT_SESSION = `id = $1 AND session_id = $2 AND state IN ('online', 'draining')`;

const RENEW = {
  name: 'renew worker',
  text: `
    UPDATE godmode.workers SET state = $3, offers = $4, faults = $5, seen_at = now()
    WHERE ${CURRENT_SESSION} RETURNING id`,
};

const LEAVE = {
  name: 'leave worker',
  text: `UPDATE godmode.workers SET state = $3 WHERE ${CURRENT_SESSION}`,
};

const LEASE_START = `now() - $1 * interval '1 ms'`;

// A worker on which nothing loaded exits at once, so its faults count for a while after it has gone.
const PRESENT = {
  name: 'present workers',
  text: `
    SELECT id, name, offers, faults FROM godmode.workers
    WHERE (state = 'online' AND seen_at > ${LEASE_START})
       OR (faults IS NOT NULL AND offers::text = '[]' AND seen_at > now() - interval '10 minutes')
    ORDER BY id`,
};

const EXPIRE = {
  name: 'expire workers',
  text: `
    UPDATE godmode.workers SET state = 'lost'
    WHERE state IN ('online', 'draining', 'disconnected') AND seen_at < ${LEASE_START} RETURNING id, name`,
};

@Injectable()
export class WorkerStore {
  private readonly leaseMs: number;

  constructor(
    private readonly database: Database,
    config: Config,
    duties: DutyScheduler,
  ) {
    duties.atUpkeep(() => this.deleteDeparted());
    this.leaseMs = config.settings.leaseMs;
  }

  /** Also brings back a worker that was declared lost. Its old attempts stay superseded. */
  async join(
    { id, name, pid }: Hello['worker'],
    sessionId: string,
    presence: WorkerPresence,
    keyId?: string,
  ): Promise<void> {
    const joined = await this.database.run(JOIN, [
      id,
      sessionId,
      presence.state,
      JSON.stringify(presence.offers),
      name,
      pid,
      keyId,
      faultsColumn(presence),
    ]);
    // Anyone can read a worker's id, and with it would take over that worker's attempts.
    if (joined.length === 0) throw new Refusal('forbidden', 'A worker with this id came with another key.');
  }

  /** False if the worker has connected elsewhere since, or was declared lost. */
  async renew({ workerId, sessionId }: SessionRef, presence: WorkerPresence): Promise<boolean> {
    const values = [
      workerId,
      sessionId,
      presence.state,
      JSON.stringify(presence.offers),
      faultsColumn(presence),
    ];
    const rows = await this.database.run(RENEW, values);
    return rows.length > 0;
  }

  async leave({ workerId, sessionId }: SessionRef, state: 'disconnected' | 'stopped'): Promise<void> {
    await this.database.run(LEAVE, [workerId, sessionId, state]);
  }

  /** Those that are online, and those that lately left with nothing but faults. Oldest first. */
  present(): Promise<Pick<WorkerRow, 'id' | 'name' | 'offers' | 'faults'>[]> {
    return this.database.run(PRESENT, [this.leaseMs]);
  }

  /** Declares lost the workers whose lease has run out. */
  expire(): Promise<Pick<WorkerRow, 'id' | 'name'>[]> {
    return this.database.run(EXPIRE, [this.leaseMs]);
  }

  /** Newest first. */
  list({ limit, cursor }: PageQuery): Promise<WorkerRow[]> {
    const where = cursor ? { id: LessThan(cursor) } : {};
    return this.database.orm((manager) =>
      manager.find(WorkerRow, { where, order: { id: 'DESC' }, take: limit }),
    );
  }

  /** Attempts keep the name of the worker they ran on, so its row can go. */
  private async deleteDeparted(): Promise<void> {
    await this.database.orm((manager) =>
      manager
        .createQueryBuilder()
        .delete()
        .from(WorkerRow)
        .where(`state IN ('stopped', 'lost') AND seen_at < now() - interval '1 hour'`)
        .execute(),
    );
  }
}
