import { Injectable } from '@nestjs/common';
import type { Mode } from '#protocol';
import { groupBy } from '#util/group-by';
import { Database, type Statement } from '../../platform/index.js';
import { type Load, noLoad } from './placement.js';

const RUNNING = {
  name: 'running counts',
  text: `
    SELECT worker_id AS "workerId", agent, mode, count(*)::int AS count
    FROM godmode.tasks WHERE state = 'running' GROUP BY 1, 2, 3`,
};

function queuedCounts(name: string, condition: string): Statement {
  const text = `
    SELECT agent, count(*)::int AS count FROM godmode.tasks
    WHERE state = 'queued' AND agent = ANY ($1) AND ${condition} GROUP BY agent`;
  return { name, text };
}

const DUE_COUNTS = queuedCounts('due counts', 'NOT gated AND run_at <= now()');
const QUEUED_COUNTS = queuedCounts('queued counts', 'true');
const TENANT_COUNTS = queuedCounts('queued counts of a tenant', 'gated IN (false, true) AND tenant = $2');

// A task that runs unbound counts for the version of its attempt.
const LIVE_BY_VERSION = {
  name: 'live counts by version',
  text: `
    SELECT agent, version, count(*)::int AS count FROM (
      SELECT agent, version FROM godmode.tasks
      WHERE state IN ('queued', 'running', 'waiting') AND agent = ANY ($1) AND version > 0
      UNION ALL
      SELECT agent, (SELECT version FROM godmode.attempts WHERE task_id = task.id AND attempt = task.attempt)
      FROM godmode.tasks task WHERE state = 'running' AND agent = ANY ($1) AND version = 0) live
    GROUP BY agent, version`,
};

export const placementKey = (workerId: string, agent: string) => `${workerId}/${agent}`;

/** Counts running and queued tasks. */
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
    if (tenant === null) return byAgent(await this.database.run<Count>(QUEUED_COUNTS, [agents]));
    return byAgent(await this.database.run<Count>(TENANT_COUNTS, [agents, tenant]));
  }

  /** By agent, for all tenants. */
  async liveByVersion(agents: string[]): Promise<Map<string, VersionCount[]>> {
    return groupBy(await this.database.run<VersionCount>(LIVE_BY_VERSION, [agents]), ({ agent }) => agent);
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

export interface VersionCount extends Count {
  version: number;
}

function byAgent(rows: Count[]): Map<string, number> {
  return new Map(rows.map(({ agent, count }) => [agent, count]));
}
