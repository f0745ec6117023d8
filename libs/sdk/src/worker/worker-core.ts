import { once } from 'node:events';
import { type Assignment, attemptKey, type Registration, unknownCode } from '#protocol';
import type { LoadFault } from '#protocol/load-faults';
import { log } from '#telemetry';
import { type LoadedAgent, released } from './agent.js';
import { Attempt } from './attempt.js';
import type { Address } from './connection.js';
import { SupervisorLink } from './supervisor-link.js';

/** The weight of one attempt in the moving average of durations that routing uses. */
const MEAN_WEIGHT = 0.2;
/** After the drain, how long aborted attempts have to stop and their ends to be stored. */
const FINAL_REPORTS_MS = 4000;

/** Takes attempts from the supervisor, runs them on its agents, and reports what happens. */
export class WorkerCore {
  private readonly link: SupervisorLink;
  private agents = new Map<string, LoadedAgent>();
  private manifests: Registration[] = [];
  private faults: LoadFault[] = [];
  private readonly attempts = new Map<string, Attempt>();
  private readonly meanMs = new Map<string, number>();
  private draining = false;
  private registerOnly = false;

  constructor(address: Address, cluster?: string) {
    this.link = new SupervisorLink(address, cluster, () => ({
      manifests: this.manifests,
      faults: this.faults,
      draining: this.draining,
      registerOnly: this.registerOnly,
      conditions: [...this.agents].map(([name, agent]) => ({
        name,
        ...agent.condition(),
        code: agent.code ?? unknownCode(this.id),
        meanMs: this.meanMs.get(name) ?? null,
      })),
    }));
    this.link.on('assign', (assignment) => void this.run(assignment));
    this.link.on('step', (attempt, step) => this.attempts.get(attemptKey(attempt))?.inbox.put(step));
    this.link.on('abort', (attempt) => this.attempts.get(attemptKey(attempt))?.abort());
  }

  get id(): string {
    return this.link.workerId;
  }

  /** Resolves once a supervisor has registered the agents. */
  connect(): Promise<void> {
    return this.link.open();
  }

  /** Registers the agents, and leaves without taking a task. */
  async register(): Promise<void> {
    this.registerOnly = true;
    this.draining = true;
    await this.link.open();
    await this.link.close();
  }

  /** For a Job's pod. Resolves once its one attempt's end is stored, or the attempt's token has expired. */
  async runOneAttempt(): Promise<void> {
    const isOver = Promise.race([once(this.link, 'settled'), once(this.link, 'refused')]);
    await this.link.open();
    await isOver;
  }

  /**
   * Replaces the agents. Attempts that have begun finish where they are. `manifests` may have more than `agents`:
   * one that runs an image is only registered.
   */
  setAgents(agents: LoadedAgent[], manifests: Registration[] = agents.map(({ manifest }) => manifest)): void {
    this.agents = new Map(agents.map((agent) => [agent.manifest.name, agent]));
    this.manifests = manifests;
    this.reportStatus();
  }

  /** Replaces the reasons why files did not load. */
  setFaults(faults: LoadFault[]): void {
    this.faults = faults;
    this.reportStatus();
  }

  /** To be called when an agent's condition has changed. */
  readonly reportStatus = (): void => {
    this.link.sendStatus();
  };

  /**
   * Takes no more tasks and lets those that run finish. What still runs after `limitMs` is handed back.
   * `stopProcesses` ends the steps that ignore that, which no retry may overlap with.
   */
  async drain(limitMs: number, stopProcesses?: () => Promise<unknown>): Promise<void> {
    this.draining = true;
    this.reportStatus();
    if (this.attempts.size > 0) log.info(`Waiting for ${this.attempts.size} running attempts to finish`);
    await this.settled(limitMs);
    for (const attempt of this.attempts.values())
      attempt.release('The worker shut down before the attempt had finished.');
    await this.settled(FINAL_REPORTS_MS);
    if (stopProcesses && !this.link.isSettled) {
      await stopProcesses();
      await this.settled(FINAL_REPORTS_MS);
    }
    await this.link.close();
  }

  private async settled(limitMs: number): Promise<void> {
    if (this.link.isSettled) return;
    await once(this.link, 'settled', { signal: AbortSignal.timeout(limitMs) }).catch(() => undefined);
  }

  private async run(assignment: Assignment): Promise<void> {
    const { id: taskId, attempt: number, agent: name } = assignment.task;
    const ref = { taskId, attempt: number };
    const agent = this.agents.get(name);
    // The supervisor may have sent the assignment before it learnt that the agent was withdrawn.
    if (!agent || this.draining) {
      this.link.report({ type: 'end', ...ref, ...released('The worker was no longer taking such tasks.') });
      return;
    }

    const attempt = new Attempt(assignment);
    const began = performance.now();
    this.attempts.set(attemptKey(ref), attempt);
    const { outcome, usage, stopped } = await attempt.run(agent, (message) =>
      this.link.report({ type: 'message', taskId, attempt: number, message }),
    );
    this.attempts.delete(attemptKey(ref));
    this.recordDuration(name, performance.now() - began);
    if (stopped) {
      this.link.report({ type: 'end', ...ref, outcome, usage, lingers: true });
      await stopped;
    }
    this.link.report({ type: 'end', taskId, attempt: number, outcome, usage, isProgram: agent.isProgram });
  }

  private recordDuration(agent: string, ms: number): void {
    const mean = this.meanMs.get(agent) ?? ms;
    this.meanMs.set(agent, mean + (ms - mean) * MEAN_WEIGHT);
  }
}
