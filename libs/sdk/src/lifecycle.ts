import { setTimeout as sleep } from 'node:timers/promises';
import { type Backoff, backoffDelay } from '#util/backoff';
import { formatDuration, shorten } from '#util/text';
import type { AgentDefinition, StartContext } from './definition.js';
import { withinGrace } from './executor.js';
import { describeThrown } from './failure.js';

const FAILED_CHECKS_BEFORE_RESTART = 3;
const SHORTEST_CHECK_MS = 1000;
export const STOP_TIMEOUT_MS = 5000;

const RESTART_BACKOFF: Backoff = { firstMs: 100, maxMs: 10_000 };

export function restartDelay(failuresInARow: number): number {
  return backoffDelay(failuresInARow, RESTART_BACKOFF);
}

const within = <Result>(ms: number, work: Promise<Result>) => withinGrace(work, AbortSignal.abort(), ms);

/** Returns the hook's error message, or null if it succeeded. */
async function problemIn(hook: string, call: () => unknown): Promise<string | null> {
  try {
    const result = await call();
    return hook === 'health' && result === false ? 'health() returned false.' : null;
  } catch (thrown) {
    return shorten(`${hook}() threw: ${describeThrown(thrown).message}`);
  }
}

/** One run of a persistent agent, from its `start` to its `stop`. */
export class AgentLifecycle {
  hasStarted = false;
  private readonly stopping = new AbortController();
  private stopped?: Promise<string | null>;

  constructor(private readonly definition: AgentDefinition) {}

  /** Resolves with an error message, or null on success. */
  start(client: StartContext['client']): Promise<string | null> {
    return problemIn('start', () => this.definition.start?.({ client, signal: this.stopping.signal }));
  }

  /**
   * Starts the agent and runs its health checks. `onHealth` gets null whenever it becomes healthy. Resolves with the
   * reason once it needs a restart, or with null after `stop`.
   */
  async supervise(
    client: StartContext['client'],
    everyMs: number,
    onHealth: (problem: string | null) => void,
  ): Promise<string | null> {
    const { signal } = this.stopping;
    const startProblem = await this.start(client);
    if (startProblem) return startProblem;
    this.hasStarted = true;
    onHealth(null);

    let failedChecks = 0;
    while (await sleep(everyMs, true, { signal }).catch(() => false)) {
      const problem = await this.check(Math.max(everyMs, SHORTEST_CHECK_MS));
      if (signal.aborted) break;
      if (problem || failedChecks > 0) onHealth(problem);
      failedChecks = problem ? failedChecks + 1 : 0;
      if (failedChecks >= FAILED_CHECKS_BEFORE_RESTART) return problem;
    }
    return null;
  }

  /** Calls the agent's `stop` at most once. Resolves with an error message, or null on success. */
  stop(): Promise<string | null> {
    this.stopping.abort();
    this.stopped ??= this.timed('stop', STOP_TIMEOUT_MS, () => this.definition.stop?.());
    return this.stopped;
  }

  private check(limitMs: number): Promise<string | null> {
    return this.timed('health', limitMs, () => this.definition.health?.());
  }

  private async timed(hook: string, limitMs: number, call: () => unknown): Promise<string | null> {
    const problem = await within(limitMs, problemIn(hook, call));
    return problem === undefined ? `${hook}() did not return within ${formatDuration(limitMs)}.` : problem;
  }
}
