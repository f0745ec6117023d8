import { setTimeout as sleep } from 'node:timers/promises';
import type { Condition } from '#protocol';
import { log } from '#telemetry';
import { formatDuration, shorten } from '#util/text';
import { restartPause } from '../life.js';

/** An agent that has lived this long starts its backoff anew. */
const STABLE_MS = 10_000;

/** The condition of the persistent agents that live and restart together, and the backoff between their lives. */
export class Restarts {
  private count = 0;
  private crashesInARow = 0;
  private bornAt = Date.now();
  private lastProblem: string | null = null;
  private restarting = false;
  /** For each agent that has started in this life: what is wrong with it, or null. */
  private readonly problems = new Map<string, string | null>();

  constructor(
    private readonly agents: string[],
    private readonly onChange: () => void,
  ) {}

  conditionOf(agent: string): Condition {
    const restarts = this.count;
    const problem = this.problems.get(agent);
    if (problem !== undefined)
      return { health: problem ? 'unhealthy' : 'healthy', detail: problem, restarts };
    return { health: this.restarting ? 'restarting' : 'starting', detail: this.lastProblem, restarts };
  }

  noteHealth(agent: string, problem: string | null): void {
    if (this.restarting) return;
    if (problem) log.warn({ agent }, `The agent is unhealthy: ${problem}`);
    this.problems.set(agent, problem && shorten(problem));
    this.onChange();
  }

  /** Takes the agents out of service. The first reason for an ending is the one that is kept. */
  noteEnd(why: string): void {
    if (this.restarting) return;
    this.restarting = true;
    this.lastProblem = shorten(why);
    this.problems.clear();
    this.onChange();
  }

  /** Waits out the backoff. False if `stopping` aborts first. */
  async pause(stopping: AbortSignal): Promise<boolean> {
    if (stopping.aborted) return false;
    this.crashesInARow = Date.now() - this.bornAt < STABLE_MS ? this.crashesInARow + 1 : 1;
    const pauseMs = restartPause(this.crashesInARow);
    log.warn({ agents: this.agents }, `Restarting in ${formatDuration(pauseMs)}: ${this.lastProblem ?? ''}`);
    if (!(await sleep(pauseMs, true, { signal: stopping }).catch(() => false))) return false;

    this.count++;
    this.bornAt = Date.now();
    this.restarting = false;
    this.onChange();
    return true;
  }
}
