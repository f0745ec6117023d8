import { randomUUID } from 'node:crypto';
import {
  attemptKey,
  type AttemptRef,
  type Hello,
  type Mode,
  Refusal,
  type Registration,
  type Status,
  type SupervisorFrame,
} from '#protocol';
import type { LoadFault } from '#protocol/load-faults';
import { messageOf } from '#util/text';
import { assertUsableSchema, compileOutputSchema, type SchemaCheck } from '#validation/schema-check';
import { type Caller, mayCall } from '../../access/index.js';
import type { TaskRow } from '../../engine/index.js';
import {
  type Load,
  type LocalWorker,
  noLoad,
  type Offer,
  type Placement,
  type WorkerPresence,
} from '../../fleet/index.js';
import type { MessageFilter } from './message-filter.js';

/** The connection to a worker. */
export interface Transport {
  send(frame: SupervisorFrame): void;
  /** Ends the connection. The worker connects again, and both sides start from what Postgres says. */
  drop(why: string): void;
}

export interface SessionPlacement extends Placement {
  session: WorkerSession;
}

/** One slot in use. */
export interface Slot {
  agent: string;
  mode: Mode;
}

/** An attempt that the worker has. It keeps its slot until the worker reports its end, even once superseded. */
export interface HeldAttempt extends AttemptRef, Slot {
  /** As it was when the attempt began; missing if the attempt was already superseded at the hello. */
  task?: TaskRow;
  /** The position of the last step whose result it has been sent. The worker ignores a duplicate. */
  sentUpTo: number;
  aborted?: boolean;
  /** It has given up its slot, and is held only while some of its steps are still running. */
  hasEnded?: boolean;
  filter?: MessageFilter;
}

/**
 * The task row for an attempt that has reconnected. Steps may have ended since it began, and if it parks before it has
 * received their results, they must not count as seen.
 */
export const asRejoined = (task: TaskRow): TaskRow => ({ ...task, stepsEnded: 0 });

function compileOutputCheck({ name, input, output }: Registration): SchemaCheck {
  try {
    assertUsableSchema(input);
    assertUsableSchema(output);
    return compileOutputSchema(output);
  } catch (error) {
    throw new Refusal('invalid_request', `A schema of the agent "${name}" is wrong: ${messageOf(error)}`);
  }
}

/** What this replica knows of one connected worker: its agents, and what fills its slots. */
export class WorkerSession implements LocalWorker {
  readonly sessionId = randomUUID();
  readonly workerId: string;
  readonly workerName: string;
  /** By `attemptKey`. */
  readonly held = new Map<string, HeldAttempt>();
  /** Attempts that are being started for this worker. Postgres may have committed them already. */
  readonly starting = new Set<{ taskId: string }>();
  /** The agents that it offers and that its key does not list. */
  unlisted: string[] = [];
  closed = false;

  private readonly cluster?: string;
  private draining = false;
  private faults: LoadFault[] = [];
  private manifests = new Map<string, Registration>();
  private readonly outputChecks = new Map<string, SchemaCheck>();
  private placements = new Map<string, SessionPlacement>();
  private readonly loads = new Map<string, Load>();

  constructor(
    hello: Hello,
    readonly transport: Transport,
    /** A Job's pod comes with its attempt's token. */
    readonly caller: Caller,
  ) {
    this.workerId = hello.worker.id;
    this.workerName = hello.worker.name;
    this.cluster = hello.worker.cluster;
    this.update(hello);
  }

  get role(): 'admin' | 'worker' | 'pod' {
    if (this.caller.attempt) return 'pod';
    return this.caller.scopes.includes('admin') ? 'admin' : 'worker';
  }

  update({ draining, conditions, faults = [], manifests: all }: Omit<Status, 'type'>): void {
    if (all) {
      const manifests = all.filter(({ name }) => this.role === 'pod' || mayCall(this.caller, name));
      this.unlisted = all.filter((manifest) => !manifests.includes(manifest)).map(({ name }) => name);
      for (const manifest of manifests) this.outputChecks.set(manifest.name, compileOutputCheck(manifest));
      this.manifests = new Map(manifests.map((manifest) => [manifest.name, manifest]));
    }
    this.draining = draining;
    // A worker speaks only for the agents that its key lists.
    this.faults = faults.map(({ message, agents }) => ({
      message,
      agents: agents.filter((name) => mayCall(this.caller, name)),
    }));
    this.placements = new Map();
    for (const condition of conditions) {
      const manifest = this.manifests.get(condition.name);
      if (!manifest) continue;
      const { name, version, mode, concurrency: slots, overflow } = manifest;
      const offer: Offer = { ...condition, version, mode, slots, overflow, cluster: this.cluster };
      const { workerId, workerName } = this;
      this.placements.set(name, { workerId, workerName, offer, load: this.loadOf(name), session: this });
    }
  }

  get agents(): string[] {
    return [...this.placements.keys()];
  }

  get offered(): Registration[] {
    return [...this.manifests.values()];
  }

  get presence(): WorkerPresence {
    const offers = [...this.placements.values()].map(({ offer }) => offer);
    return { state: this.draining ? 'draining' : 'online', offers, faults: this.faults };
  }

  placementOf(agent: string): SessionPlacement | undefined {
    return this.draining ? undefined : this.placements.get(agent);
  }

  /** Uses the schema that this worker runs, which in a deploy may differ from the registry's. */
  outputCheckOf(agent: string): SchemaCheck | undefined {
    return this.outputChecks.get(agent);
  }

  loadOf(agent: string): Load {
    const load = this.loads.get(agent) ?? noLoad();
    this.loads.set(agent, load);
    return load;
  }

  hold(attempt: HeldAttempt): void {
    this.held.set(attemptKey(attempt), attempt);
  }

  holdsOrIsStarting(attempt: AttemptRef): boolean {
    return (
      this.held.has(attemptKey(attempt)) || [...this.starting].some(({ taskId }) => taskId === attempt.taskId)
    );
  }

  abort(attempt: HeldAttempt): void {
    if (attempt.aborted) return;
    attempt.aborted = true;
    this.transport.send({ type: 'abort', taskId: attempt.taskId, attempt: attempt.attempt });
  }
}
