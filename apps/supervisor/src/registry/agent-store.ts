import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import type { Manifest } from '#protocol';
import { batchStatement, Database } from '../storage/index.js';
import { AgentRow } from './agent.entity.js';

interface Registration {
  manifest: Manifest;
  json: string;
  /** The newest version that any live worker runs. */
  newestLive: number;
}

// During a deploy an old worker may reconnect, and must not take the registry back to its version.
// Once no worker runs the newer version, registering the older one is a rollback and does count.
const REGISTER = batchStatement<Registration>(
  'register agents',
  {
    name: ['text', ({ manifest }) => manifest.name],
    version: ['int', ({ manifest }) => manifest.version],
    mode: ['text', ({ manifest }) => manifest.mode],
    capabilities: ['text', ({ manifest }) => manifest.capabilities.join(' ')],
    manifest: ['text', ({ json }) => json],
    digest: ['text', ({ json }) => hash('sha256', json)],
    newest_live: ['int', ({ newestLive }) => newestLive],
  },
  (given) => `
    INSERT INTO godmode.agents AS known (name, version, mode, capabilities, manifest, digest)
    SELECT name, version, mode, string_to_array(capabilities, ' '), manifest::json, digest
    FROM ${given} WHERE version >= newest_live ORDER BY name
    ON CONFLICT (name) DO UPDATE
    SET version = excluded.version, mode = excluded.mode, capabilities = excluded.capabilities,
        manifest = excluded.manifest, digest = excluded.digest
    WHERE known.digest <> excluded.digest`,
);

const SUMMARIES = { name: 'agent summaries', text: 'SELECT name, digest, paused FROM godmode.agents' };

@Injectable()
export class AgentStore {
  constructor(private readonly database: Database) {}

  async register(manifests: Manifest[], newestLive: (agent: string) => number): Promise<void> {
    const registrations = manifests.map((manifest) => ({
      manifest,
      json: JSON.stringify(manifest),
      newestLive: newestLive(manifest.name),
    }));
    await this.database.runBatch(REGISTER, registrations);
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
