import { Injectable } from '@nestjs/common';
import {
  type Manifest,
  memoryOptionsSchema,
  type Mind,
  type PersonaProfile,
  Refusal,
  SYSTEM_SENDER,
} from '#protocol';
import { Catalog, Fleet, isHealthy } from '../../fleet/index.js';
import type { StoredRoom } from './room.js';
import { looksLike } from './text-matching.js';

export interface Persona extends PersonaProfile {
  agent: string;
  name: string;
  manifest: Manifest;
  online: boolean;
}

export const namesOf = ({ name, agent, aliases }: Persona) => [name, agent, ...aliases];

const DEFAULT_MEMORY = memoryOptionsSchema.parse({});
export const memoryOf = ({ manifest }: Persona) => manifest.memory ?? DEFAULT_MEMORY;

export function mindOf({ minds }: Pick<StoredRoom, 'minds'>, { agent, mood, goals }: Persona): Mind {
  const changed = minds.get(agent);
  return { mood: changed?.mood ?? mood, goals: changed?.goals ?? goals, focus: changed?.focus ?? '' };
}

/** Looks up rooms' personas in the agent registry. */
@Injectable()
export class PersonaDirectory {
  constructor(
    private readonly catalog: Catalog,
    private readonly fleet: Fleet,
  ) {}

  /** Leaves out those whose agent has been removed, or is no longer a persona. */
  of({ settings }: StoredRoom): Persona[] {
    return settings.personas.flatMap((agent) => this.find(agent) ?? []);
  }

  find(agent: string): Persona | undefined {
    const known = this.catalog.get(agent);
    if (!known?.manifest.persona) return undefined;
    const { manifest, paused } = known;
    const profile = known.manifest.persona;
    const online = !paused && this.fleet.placements(agent).some(isHealthy);
    return { ...profile, agent, name: profile.name ?? agent, manifest, online };
  }

  async check(agents: string[]): Promise<void> {
    await Promise.all([this.catalog.refresh(), this.fleet.refresh()]);
    const names = [SYSTEM_SENDER];
    for (const [index, agent] of agents.entries()) {
      const issue = (message: string) => [{ path: `personas[${index}]`, message }];
      if (!this.catalog.get(agent))
        throw Refusal.of('unknown_agent', issue(this.catalog.describeUnknown(agent)));
      const persona = this.find(agent);
      if (!persona) throw Refusal.of('invalid_request', issue(`the agent "${agent}" has no \`persona\``));
      const similar = names.find((name) => looksLike(name, persona.name));
      if (similar) throw Refusal.of('invalid_request', issue(`"${agent}" could not be told from ${similar}`));
      names.push(persona.name);
    }
  }

  /** Refuses a name that looks like a persona's or the system's. `agent` may use its own names. */
  assertNameFree(room: StoredRoom, name: string, agent?: string): void {
    const others = this.of(room).filter((persona) => persona.agent !== agent);
    const taken = [SYSTEM_SENDER, ...others.flatMap(namesOf)].find((other) => looksLike(name, other));
    if (!taken) return;
    const message = `"${name}" is too like ${taken}, who speaks in this room. Choose another name`;
    throw Refusal.of('invalid_request', [{ path: 'username', message }]);
  }
}
