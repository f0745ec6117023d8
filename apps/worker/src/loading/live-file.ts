import type { LoadedAgent } from '#sdk/worker/index';
import type { AgentFile, Declaration, Deployment } from './agent-file.js';

/** One deployed version of an agent file. It tracks its attempts, so that it can retire without interrupting one. */
export class LiveFile {
  readonly agents: LoadedAgent[];
  readonly inputs: string[];
  private readonly deployment: Deployment;
  private readonly attempts = new Set<Promise<unknown>>();
  private stopped?: Promise<void>;

  constructor(
    file: AgentFile,
    readonly declarations: Declaration[],
  ) {
    this.inputs = file.inputs;
    this.deployment = file.deploy(declarations.map(({ manifest }) => manifest));
    this.agents = this.deployment.agents.map((agent) => ({
      ...agent,
      run: (assignment, control) => this.track(agent.run(assignment, control)),
    }));
  }

  get isIdle(): boolean {
    return this.attempts.size === 0;
  }

  start(): void {
    this.deployment.start();
  }

  /** Stops once its attempts have ended. Its agents must already be withdrawn from the worker. */
  async retire(): Promise<void> {
    await Promise.allSettled(this.attempts);
    await this.stop();
  }

  stop(): Promise<void> {
    this.stopped ??= this.deployment.stop();
    return this.stopped;
  }

  private async track<Result>(attempt: Promise<Result>): Promise<Result> {
    this.attempts.add(attempt);
    try {
      return await attempt;
    } finally {
      this.attempts.delete(attempt);
    }
  }
}
