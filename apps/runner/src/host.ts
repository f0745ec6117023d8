import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Life, restartPause } from '#sdk/life';
import { handlerFor } from '#sdk/peers/handlers';
import { type AgentModule, definitionOf } from './agent-module.js';
import { tell } from './channel.js';
import { print } from './guards.js';
import type { RunningAttempt } from './running-attempt.js';

/** A handler that has ignored its abort for this long is taken to run for ever. */
const ABANDONED_MS = 30_000;

/** This process as the long-lived home of a file's persistent agents. */
export class Host {
  private readonly lives = new Map<string, Life>();
  private stopping = false;
  private running = 0;
  private runaways = 0;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly module: AgentModule) {}

  /** An agent that cannot start is tried again by itself if it `hasSiblings`, so that they can serve meanwhile. */
  async live(agent: string, healthEvery: number, hasSiblings: boolean): Promise<void> {
    const client = await this.module.client();
    const onHealth = (problem: string | null) => tell({ type: 'health', agent, problem });
    for (let tries = 1; !this.stopping; tries++) {
      const life = new Life(definitionOf(this.module, agent));
      this.lives.set(agent, life);
      const why = await life.live(client, healthEvery, onHealth);
      if (!why) return;
      if (!hasSiblings) return tell({ type: 'broken', why });
      if (life.hasStarted) return tell({ type: 'broken', why: `In "${agent}", ${why}` });
      onHealth(why);
      await life.stop();
      await sleep(restartPause(tries));
    }
  }

  async run(attempt: RunningAttempt): Promise<void> {
    this.running++;
    // Each attempt starts in a turn of its own, after the one before has had a turn to report its end. A quick
    // task is then not held up by one that blocks right after it.
    this.turn = this.turn.then(() => nextTurn()).then(() => nextTurn());
    await this.turn;
    const { task, traceparent } = attempt.assignment;
    const handler = handlerFor(definitionOf(this.module, task.agent), task);
    if (!attempt.isAborted) tell({ type: 'began', key: attempt.key });
    await this.module.withinTrace(traceparent, () =>
      attempt.run(this.module, handler, { onAbandoned: (ended) => this.watchAbandoned(ended) }),
    );
    this.running--;
    this.restartIfDue();
  }

  async stop(): Promise<void> {
    this.stopping = true;
    for (const problem of await Promise.all([...this.lives.values()].map((life) => life.stop()))) {
      if (problem) print('warn', problem);
    }
  }

  // Most handlers that ignore an abort end soon by themselves, and are not worth the agent's state.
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
    if (this.runaways === 0 || this.running > 0) return;
    tell({ type: 'broken', why: 'A handler went on running long after its attempt was aborted.' });
  }
}
