import { Injectable } from '@nestjs/common';
import type { StuckTasks, StuckUndo } from '#protocol';
import { Database, type Statement } from '../../platform/index.js';
import { Fleet, isStranded } from '../registry/index.js';

const COUNTED_UP_TO = 10_000;
const NAMED_TASKS = 10;
/** How many undos one read names. */
export const NAMED_UNDOS = 20;

interface AgentVersion {
  agent: string;
  version: number;
}

export interface StuckGroup extends StuckTasks {
  /** How many of them are undos, and the first of those. */
  undoCount: number;
  undos: Pick<StuckUndo, 'taskId' | 'undoes'>[];
}

/** Hops from each agent and version to the next in an index, so the cost does not grow with their tasks. */
const versionsWhere = (condition: string) => `(
  WITH RECURSIVE found (agent, version) AS (
    SELECT '' COLLATE "C", 0
    UNION ALL
    SELECT next.* FROM found, LATERAL (
      SELECT agent, version FROM godmode.tasks
      WHERE ${condition} AND (agent, version) > (found.agent, found.version) ORDER BY agent, version LIMIT 1) next)
  SELECT * FROM found WHERE agent <> '')`;

const BOUND_VERSIONS = {
  name: 'versions of idle tasks',
  text: ['queued', 'waiting']
    .map((state) => versionsWhere(`state = '${state}' AND version > 0`))
    .join(' UNION '),
};

/** `versions` is a table named `asked`. Takes a tenant, or null for all. */
const groupsIn = (name: string, versions: string, condition: string): Statement => ({
  name,
  text: `
    SELECT agent, version, stuck.* FROM ${versions}, LATERAL (
      SELECT count(*)::int, (array_agg(id ORDER BY id))[:${NAMED_TASKS}] AS "taskIds", count(undoes)::int AS "undoCount",
             coalesce(to_json((array_agg(json_build_object('taskId', id, 'undoes', undoes) ORDER BY id)
                               FILTER (WHERE undoes IS NOT NULL))[:${NAMED_UNDOS}]), '[]') AS undos
      FROM (SELECT id, undoes FROM godmode.tasks
            WHERE agent = asked.agent COLLATE "C" AND version = asked.version AND ${condition}
              AND ($1::text IS NULL OR tenant = $1) LIMIT ${COUNTED_UP_TO}) counted) stuck
    WHERE count > 0 ORDER BY count DESC, agent, version`,
});

const STRANDED = groupsIn(
  'stranded tasks',
  'json_to_recordset($2) AS asked (agent text, version int, clusters text[])',
  `state IN ('queued', 'waiting') AND version > 0 AND cluster = ANY (clusters) AND diverged_at IS NULL`,
);

const HAS_DIVERGED = 'diverged_at IS NOT NULL';
const DIVERGED = groupsIn('diverged tasks', `${versionsWhere(HAS_DIVERGED)} asked`, HAS_DIVERGED);

// An undo's child fails its parent, so the roots stand for all.
const FAILED_UNDOS = `
  FROM godmode.tasks WHERE undoes_root IS NOT NULL AND parent_id IS NULL AND state IN ('failed', 'cancelled')`;

const NEWEST_FAILED_UNDOS = {
  name: 'newest failed undos',
  text: `
    SELECT id AS "taskId", undoes, agent, state AS problem ${FAILED_UNDOS} AND tenant = $1
    ORDER BY tenant DESC, id DESC LIMIT $2`,
};

const FAILED_UNDO_COUNTS = {
  name: 'counts of failed undos',
  text: `SELECT agent, count(*)::int ${FAILED_UNDOS} GROUP BY agent`,
};

/** Finds what a deploy or a failed undo has left for a person. With no tenant, it looks at all. */
@Injectable()
export class StuckTaskReads {
  constructor(
    private readonly database: Database,
    private readonly fleet: Fleet,
  ) {}

  /** By agent and version, largest first. One that has also diverged counts as that. */
  async stranded(tenant?: string): Promise<StuckGroup[]> {
    const versions = (await this.database.run<AgentVersion>(BOUND_VERSIONS))
      .map((each) => ({ ...each, clusters: this.clustersThatStrand(each) }))
      .filter(({ clusters }) => clusters.length > 0);
    return versions.length === 0 ? [] : this.database.run(STRANDED, [tenant, JSON.stringify(versions)]);
  }

  diverged(tenant?: string): Promise<StuckGroup[]> {
    return this.database.run(DIVERGED, [tenant]);
  }

  /** Those that were cancelled too, newest first. */
  failedUndos(tenant: string, limit: number): Promise<StuckUndo[]> {
    return this.database.run(NEWEST_FAILED_UNDOS, [tenant, limit]);
  }

  failedUndoCounts(): Promise<{ agent: string; count: number }[]> {
    return this.database.run(FAILED_UNDO_COUNTS);
  }

  /** The empty name stands for the tasks that may run in any cluster. */
  private clustersThatStrand({ agent, version }: AgentVersion): string[] {
    const clusters = new Set([
      '',
      ...this.fleet.workerPlacements(agent).map(({ offer }) => offer.cluster ?? ''),
    ]);
    return [...clusters].filter((cluster) => isStranded(this.fleet.placements(agent, cluster), version));
  }
}
