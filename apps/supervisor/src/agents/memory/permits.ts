import { Injectable } from '@nestjs/common';
import { type MemoryOptions, memoryOptionsSchema, Refusal, SHARED_KNOWLEDGE } from '#protocol';
import { type Caller, tenantFor } from '../../access/index.js';
import { TaskReads, type TaskRow } from '../../engine/index.js';
import { Catalog, type KnownAgent } from '../../fleet/index.js';
import type { Scope } from './scope.js';
import type { Owner } from './store/shelves.js';

/** Leave to use one agent's memory in one request. */
export interface Permit extends Owner {
  options: MemoryOptions;
  /** Set for an attempt's token. */
  task?: TaskRow;
  /** Set for a dynamic agent's attempt, which writes nothing and reads only about its task's subject. */
  isConfined: boolean;
}

export interface Asked {
  caller: Caller;
  agent: string;
  tenant?: string;
}

const DEFAULTS = memoryOptionsSchema.parse({});
/** Documents do not fade, and none is dropped to make room. */
const FOR_KNOWLEDGE = { ...DEFAULTS, halfLife: Infinity, max: Infinity };

/** A subject that is asked for is the only one. Otherwise a task finds its own subject's memories, and general ones. */
export function scopeOf({ task, isConfined }: Permit, asked?: string): Scope {
  if (asked === undefined) {
    return task && (task.subject !== null || isConfined) ? { subject: task.subject, withGeneral: true } : {};
  }
  if (isConfined && asked !== task?.subject) {
    throw new Refusal('forbidden', "A dynamic agent may read only about its task's subject.");
  }
  return { subject: asked };
}

/** Decides who may read and write which memory. For an attempt it goes by the token, never by what the code says. */
@Injectable()
export class Permits {
  constructor(
    private readonly catalog: Catalog,
    private readonly tasks: TaskReads,
  ) {}

  async toRead({ caller, agent, tenant: asked }: Asked): Promise<Permit> {
    const tenant = tenantFor(caller, asked);
    const isShared = agent === SHARED_KNOWLEDGE;
    if (!caller.attempt) {
      if (!isShared) await this.known(agent);
      return { tenant, agent, options: this.optionsOf(agent), isConfined: false };
    }

    const task = await this.tasks.get(caller.attempt.taskId, tenant);
    // By the agent's mode and not the attempt's, since an overflow copy has its agent's rights.
    const isConfined = (await this.known(task.agent)).manifest.mode === 'dynamic';
    const own = this.optionsOf(task.agent);
    const knowledge = own.knowledge && (caller.allow?.knowledge ?? true);
    if (isShared && !knowledge) {
      const why = own.knowledge ? 'lacks `allow: { knowledge: true }`' : 'has `memory: { knowledge: false }`';
      throw new Refusal('forbidden', `The agent "${task.agent}" ${why}.`);
    }
    if (!isShared && agent !== task.agent) {
      throw new Refusal('forbidden', 'An agent may use only its own memory and the shared knowledge.');
    }
    return { tenant, agent, options: { ...this.optionsOf(agent), knowledge }, task, isConfined };
  }

  async toWrite(asked: Asked): Promise<Permit> {
    const permit = await this.toRead(asked);
    if (permit.isConfined) {
      throw new Refusal(
        'forbidden',
        'A dynamic agent keeps nothing. Make it persistent to let it change memories.',
      );
    }
    if (permit.task && permit.agent === SHARED_KNOWLEDGE) {
      throw new Refusal('forbidden', 'An agent may read the shared knowledge, but not change it.');
    }
    return permit;
  }

  optionsOf(agent: string): MemoryOptions {
    return agent === SHARED_KNOWLEDGE
      ? FOR_KNOWLEDGE
      : (this.catalog.get(agent)?.manifest.memory ?? DEFAULTS);
  }

  /** Whether its messages are consolidated. That spends money, so the agent must have asked for memory. */
  consolidates(agent: string): boolean {
    return (this.catalog.get(agent)?.manifest.memory?.summarizeEvery ?? 0) > 0;
  }

  private async known(agent: string): Promise<KnownAgent> {
    if (!this.catalog.get(agent)) await this.catalog.refresh();
    const known = this.catalog.get(agent);
    if (!known) throw new Refusal('not_found', this.catalog.describeUnknown(agent));
    return known;
  }
}
