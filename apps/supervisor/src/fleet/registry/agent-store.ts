import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import type { JobAgent, Registration } from '#protocol';
import { type Caller, recordAuditIn } from '../../access/index.js';
import { batchStatement, Database } from '../../platform/index.js';
import { AgentRow } from './agent.entity.js';

/** Who registers agents. */
export interface Registrant {
  caller: Caller;
  isAdmin: boolean;
  /** The newest version that any other live worker runs. */
  newestLive(agent: string): number;
}

interface Offered {
  manifest: Registration;
  json: string;
  by: Registrant;
}

// During a deploy an old worker may reconnect, and must not take the registry back to its version.
// Once no worker runs the newer version, registering the older one is a rollback and does count.
const REGISTER = batchStatement<Offered>(
  'register agents',
  {
    name: ['text', ({ manifest }) => manifest.name],
    version: ['int', ({ manifest }) => manifest.version],
    mode: ['text', ({ manifest }) => manifest.mode],
    capabilities: ['text', ({ manifest }) => manifest.capabilities.join(' ')],
    manifest: ['text', ({ json }) => json],
    allow: ['text', ({ manifest }) => (manifest.allow ? JSON.stringify(manifest.allow) : null)],
    digest: ['text', ({ json }) => hash('sha256', json)],
    newest_live: ['int', ({ manifest, by }) => by.newestLive(manifest.name)],
    has_job: ['boolean', ({ manifest }) => manifest.job !== undefined],
    is_admin: ['boolean', ({ by }) => by.isAdmin],
  },
  (given) => `
    WITH offered AS (SELECT * FROM ${given} WHERE version >= newest_live AND (is_admin OR NOT has_job)),
    changed AS (
      INSERT INTO godmode.agents AS known (name, version, mode, capabilities, manifest, allow, digest, has_job)
      SELECT name, version, mode, string_to_array(capabilities, ' '), manifest::json, allow::json, digest, has_job
      FROM offered ORDER BY name
      ON CONFLICT (name) DO UPDATE
      SET version = excluded.version, mode = excluded.mode, capabilities = excluded.capabilities,
          manifest = excluded.manifest, allow = excluded.allow, digest = excluded.digest, has_job = excluded.has_job
      WHERE known.digest <> excluded.digest AND (NOT known.has_job OR (SELECT bool_and(is_admin) FROM offered))
      RETURNING name, version, manifest, has_job),
    dropped AS (
      DELETE FROM godmode.job_versions kept USING changed
      WHERE NOT has_job AND kept.agent = name AND kept.version = changed.version),
    schemas AS (
      INSERT INTO godmode.output_schemas (agent, version, schema) SELECT name, version, manifest->'output' FROM changed
      ON CONFLICT (agent, version) DO UPDATE SET schema = excluded.schema),
    versions AS (
      INSERT INTO godmode.job_versions (agent, version, manifest)
      SELECT name, version, manifest FROM changed WHERE has_job
      ON CONFLICT (agent, version) DO UPDATE SET manifest = excluded.manifest)
    SELECT name, version FROM changed`,
);

const JOB_VERSIONS = {
  name: 'job versions',
  text: 'SELECT manifest FROM godmode.job_versions WHERE agent = ANY ($1)',
};

const OUTPUT_SCHEMA = {
  name: 'output schema of an attempt',
  text: `
    SELECT schema FROM godmode.output_schemas
    WHERE agent = $1 AND version = (SELECT version FROM godmode.attempts WHERE task_id = $2 AND attempt = $3)`,
};

const REMOVE = `
  WITH removed AS (
    DELETE FROM godmode.agents
    WHERE name = $1 AND NOT EXISTS (SELECT FROM godmode.tasks WHERE agent = $1 AND finished_at IS NULL) RETURNING name)
  SELECT name FROM removed`;

const SUMMARIES = { name: 'agent summaries', text: 'SELECT name, digest, paused FROM godmode.agents' };

@Injectable()
export class AgentStore {
  constructor(private readonly database: Database) {}

  /** Only an admin's manifest may bring an image, or replace one that has an image. Others are skipped. */
  async register(manifests: Registration[], by: Registrant): Promise<void> {
    const offered = manifests.map((manifest) => ({ manifest, json: JSON.stringify(manifest), by }));
    await this.database.transaction(async (sql) => {
      const changed = await sql.runFor<Offered, Pick<AgentRow, 'name' | 'version'>>(REGISTER, offered);
      for (const { name, version } of changed) {
        await recordAuditIn(sql, by.caller, {
          action: 'agent.register',
          target: name,
          tenant: null,
          details: { version },
        });
      }
    });
  }

  /** False if it has a task that is not final. */
  async remove(name: string): Promise<boolean> {
    const removed = await this.database.orm((manager) => manager.query<unknown[]>(REMOVE, [name]));
    return removed.length > 0;
  }

  async jobVersions(names: string[]): Promise<JobAgent[]> {
    const rows = await this.database.run<{ manifest: JobAgent }>(JOB_VERSIONS, [names]);
    return rows.map(({ manifest }) => manifest);
  }

  /** Of the version that the task's attempt runs. */
  async outputSchemaOf(task: {
    id: string;
    agent: string;
    attempt: number;
  }): Promise<Registration['output']> {
    const values = [task.agent, task.id, task.attempt];
    const [row] = await this.database.run<{ schema: Registration['output'] | null }>(OUTPUT_SCHEMA, values);
    return row?.schema ?? undefined;
  }

  summaries(): Promise<Pick<AgentRow, 'name' | 'digest' | 'paused'>[]> {
    return this.database.run(SUMMARIES);
  }

  read(names: string[]): Promise<AgentRow[]> {
    return this.database.orm((manager) => manager.findBy(AgentRow, { name: In(names) }));
  }

  async setPaused(name: string, paused: boolean): Promise<void> {
    await this.database.orm((manager) => manager.update(AgentRow, { name }, { paused }));
  }
}
