import { setImmediate as nextTurn } from 'node:timers/promises';
import { Life } from '#sdk/life';
import { type AgentModule, definitionOf } from './agent-module.js';
import { tell } from './channel.js';
import { print } from './guards.js';
import type { RunningAttempt } from './running-attempt.js';

/** A handler that has ignored its abort for this long is taken to run for ever. */
const ABANDONED_MS = 30_000;

/** This process as the long-lived home of a file's persistent agents. */
export class Host {
  private readonly lives: Life[] = [];
  private running = 0;
  private runaways = 0;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly module: AgentModule) {}

  async live(agent: string, healthEvery: number): Promise<void> {
    const life = new Life(definitionOf(this.module, agent));
    this.lives.push(life);
    const client = await this.module.client();
    const why = await life.live(client, healthEvery, (problem) => tell({ type: 'health', agent, problem }));
    if (why) tell({ type: 'broken', why });
  }

  async run(attempt: RunningAttempt): Promise<void> {
    this.running++;
    // Each attempt starts in a turn of its own, after the one before has had a turn to report its end. A quick
    // task is then not held up by one that blocks right after it.
    this.turn = this.turn.then(() => nextTurn()).then(() => nextTurn());
    await this.turn;
    const { task, traceparent } = attempt.assignment;
    const definition = definitionOf(this.module, task.agent);
    await this.module.withinTrace(traceparent, () =>
      attempt.run(definition, (ended) => this.watchAbandoned(ended)),
    );
    this.running--;
    this.restartIfDue();
  }

  async stop(): Promise<void> {
    for (const problem of await Promise.all(this.lives.map((life) => life.stop()))) {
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
