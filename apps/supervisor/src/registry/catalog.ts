import { Injectable } from '@nestjs/common';
import { closest } from 'fastest-levenshtein';
import type { Manifest } from '#protocol';
import { compileSchema, type SchemaCheck } from '#protocol/schema-check';
import { Duties, type Duty } from '../duties/index.js';
import { Hints } from '../queue/index.js';
import { Batcher } from '../storage/index.js';
import { AgentStore } from './agent-store.js';

export interface KnownAgent {
  manifest: Manifest;
  digest: string;
  paused: boolean;
  checkInput: SchemaCheck;
}

/** This replica's copy of the registered agents. It is at most a second behind Postgres. */
@Injectable()
export class Catalog implements Duty {
  /** Rises whenever a definition has changed. */
  revision = 0;
  private readonly agents = new Map<string, KnownAgent>();
  private readonly reading = new Batcher<null>(() => this.read());

  constructor(
    private readonly store: AgentStore,
    private readonly hints: Hints,
    duties: Duties,
  ) {
    duties.every(1000, this);
    hints.on('registry', () => void this.refresh().catch(() => undefined));
  }

  get(name: string): KnownAgent | undefined {
    return this.agents.get(name);
  }

  /** In order of name. */
  all(): KnownAgent[] {
    return [...this.agents.values()].sort((a, b) => (a.manifest.name < b.manifest.name ? -1 : 1));
  }

  /** Words for a name that is not here. */
  describeUnknown(name: string): string {
    const advice =
      this.agents.size === 0
        ? 'Start a worker with `godmode worker DIR`.'
        : `Did you mean "${closest(name, [...this.agents.keys()])}"?`;
    return `No agent named ${JSON.stringify(name)} has been registered. ${advice}`;
  }

  async register(manifests: Manifest[], newestLive: (agent: string) => number): Promise<void> {
    await this.store.register(manifests, newestLive);
    await this.refresh();
  }

  async setPaused(name: string, paused: boolean): Promise<void> {
    await this.store.setPaused(name, paused);
    await this.refresh();
    this.hints.sendToOthers('registry');
    if (!paused) this.hints.send('queue', name);
  }

  /** Resolves once the copy holds all that was committed before the call. */
  refresh(): Promise<void> {
    return this.reading.add(null);
  }

  tick(): Promise<void> {
    return this.refresh();
  }

  private async read(): Promise<never[]> {
    const changed: string[] = [];
    for (const { name, digest, paused } of await this.store.summaries()) {
      const known = this.agents.get(name);
      if (known?.digest === digest) known.paused = paused;
      else changed.push(name);
    }
    if (changed.length === 0) return [];

    for (const { name, manifest, digest, paused } of await this.store.read(changed)) {
      this.revision++;
      this.agents.set(name, { manifest, digest, paused, checkInput: compileSchema(manifest.input) });
    }
    return [];
  }
}
