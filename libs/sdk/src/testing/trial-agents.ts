import type { Client } from '#client';
import type { Manifest, Memory } from '#protocol';
import type { AgentDefinition } from '../definition.js';
import { AgentLifecycle } from '../lifecycle.js';
import { manifestOf } from '../manifest.js';

export interface TrialAgent {
  definition: AgentDefinition;
  manifest: Manifest;
  lifecycle: AgentLifecycle;
  /** Shared by all its tasks. */
  memories: { all: Memory[] };
}

function throwIf(problem: string | null | undefined): void {
  if (problem) throw new Error(problem);
}

/** The agents of one trial. Each is started once, however many tasks it runs. */
export class TrialAgents {
  private readonly agents = new Map<AgentDefinition, TrialAgent>();

  /** Throws for a definition that is not valid. */
  of(definition: AgentDefinition): TrialAgent {
    const agent = this.agents.get(definition) ?? {
      definition,
      manifest: manifestOf(definition),
      lifecycle: new AgentLifecycle(definition),
      memories: { all: [] },
    };
    this.agents.set(definition, agent);
    return agent;
  }

  named(name: string): TrialAgent | undefined {
    return [...this.agents.values()].find(({ manifest }) => manifest.name === name);
  }

  /** Does `work` between the agents' `start` and `stop`. */
  async whileStarted<Result>(client: Client, work: () => Promise<Result>): Promise<Result> {
    const started: AgentLifecycle[] = [];
    const stop = () => Promise.all(started.map((lifecycle) => lifecycle.stop()));
    try {
      for (const { lifecycle } of this.agents.values()) {
        started.push(lifecycle);
        throwIf(await lifecycle.start(client));
      }
      const result = await work();
      throwIf((await stop()).find(Boolean));
      return result;
    } finally {
      await stop();
    }
  }
}
