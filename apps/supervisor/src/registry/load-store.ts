import { Injectable } from '@nestjs/common';
import type { Mode } from '#protocol';
import { Database } from '../storage/index.js';
import { type Load, noLoad } from './placement.js';

const RUNNING = {
  name: 'running counts',
  text: `
    SELECT worker_id AS "workerId", agent, mode, count(*)::int AS count
    FROM godmode.tasks WHERE state = 'running' GROUP BY 1, 2, 3`,
};

const QUEUED = `SELECT agent, count(*)::int AS count FROM godmode.tasks WHERE state = 'queued' AND agent = ANY ($1)`;
const DUE_COUNTS = { name: 'due counts', text: `${QUEUED} AND run_at <= now() GROUP BY agent` };
const QUEUED_COUNTS = {
  name: 'queued counts',
  text: `${QUEUED} AND tenant = coalesce($2, tenant) GROUP BY agent`,
};

export const placementKey = (workerId: string, agent: string) => `${workerId}/${agent}`;

/** Counts of the work that the fleet has in hand. */
@Injectable()
export class LoadStore {
  constructor(private readonly database: Database) {}

  /** By `placementKey`. */
  async running(): Promise<Map<string, Load>> {
    const rows = await this.database.run<{ workerId: string; agent: string; mode: Mode; count: number }>(
      RUNNING,
    );
    const loads = new Map<string, Load>();
    for (const { workerId, agent, mode, count } of rows) {
      const key = placementKey(workerId, agent);
      loads.set(key, { ...(loads.get(key) ?? noLoad()), [mode]: count });
    }
    return loads;
  }

  /** By agent, for one tenant or for all. */
  async queued(agents: string[], tenant: string | null): Promise<Map<string, number>> {
    return byAgent(await this.database.run<Count>(QUEUED_COUNTS, [agents, tenant]));
  }

  /** The queued tasks that could start now, by agent. */
  async due(agents: string[]): Promise<Map<string, number>> {
    return byAgent(await this.database.run<Count>(DUE_COUNTS, [agents]));
  }
}

interface Count {
  agent: string;
  count: number;
}

function byAgent(rows: Count[]): Map<string, number> {
  return new Map(rows.map(({ agent, count }) => [agent, count]));
}
