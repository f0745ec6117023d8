import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { AgentLifecycle, restartDelay } from '#sdk/lifecycle';
import { handlerFor } from '#sdk/peers/handlers';
import { type AgentModule, definitionOf } from './agent-module.js';
import { send } from './channel.js';
import { print } from './guards.js';
import type { RunningAttempt } from './running-attempt.js';

/** A handler or a step that has ignored its abort for this long is taken to run for ever. */
const ABANDONED_MS = 30_000;

/** This process in the role of a host: it runs a file's persistent agents. */
export class Host {
  private readonly lifecycles = new Map<string, AgentLifecycle>();
  private stopping = false;
  private isRetiring = false;
  private running = 0;
  private runaways = 0;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly module: AgentModule) {}

  /** If an agent that `hasSiblings` cannot start, only it is retried, so that the others keep serving. */
  async supervise(agent: string, healthEvery: number, hasSiblings: boolean): Promise<void> {
    const client = await this.module.client();
    const onHealth = (problem: string | null) => send({ type: 'health', agent, problem });
    for (let tries = 1; !this.stopping; tries++) {
      const lifecycle = new AgentLifecycle(definitionOf(this.module, agent));
      this.lifecycles.set(agent, lifecycle);
      const why = await lifecycle.supervise(client, healthEvery, onHealth);
      if (!why) return;
      if (!hasSiblings) return send({ type: 'broken', why });
      if (lifecycle.hasStarted) return send({ type: 'broken', why: `In "${agent}", ${why}` });
      onHealth(why);
      await lifecycle.stop();
      await sleep(restartDelay(tries));
    }
  }

  async run(attempt: RunningAttempt): Promise<void> {
    this.running++;
    // Each attempt starts in a turn of its own, after the one before has had a turn to report its end. A quick
    // task is then not held up by one that blocks right after it.
    this.turn = this.turn.then(() => nextTurn()).then(() => nextTurn());
    await this.turn;
    const { task, traceparent } = attempt.assignment;
    const handler = handlerFor(definitionOf(this.module, task.agent), attempt.assignment);
    if (!attempt.isAborted) send({ type: 'began', key: attempt.key });
    await this.module.withinTrace(traceparent, () =>
      attempt.run(this.module, handler, { onAbandoned: (ended) => this.watchAbandoned(ended) }),
    );
    if (attempt.stopped) this.watchAbandoned(attempt.stopped);
    this.running--;
    this.restartIfDue();
  }

  async stop(): Promise<void> {
    this.stopping = true;
    for (const problem of await Promise.all(
      [...this.lifecycles.values()].map((lifecycle) => lifecycle.stop()),
    )) {
      if (problem) print('warn', problem);
    }
  }

  // Most handlers that ignore an abort soon end anyway, and a restart would lose the agent's state.
  private watchAbandoned(ended: Promise<unknown>): void {
    let isRunaway = false;
    const timer = setTimeout(() => {
      isRunaway = true;
      this.runaways++;
      this.restartIfDue();
    }, ABANDONED_MS);
    void ended.then(() => {
      clearTimeout(timer);
      if (isRunaway) this.runaways--;
    });
  }

  private restartIfDue(): void {
    if (this.runaways === 0 && !this.isRetiring) return;
    // A busy host would never come to be idle, and a retry or an undo may be waiting for it to end.
    this.isRetiring = true;
    const why = 'A handler went on running long after its attempt was aborted.';
    send({ type: this.running > 0 ? 'retiring' : 'broken', why });
  }
}
