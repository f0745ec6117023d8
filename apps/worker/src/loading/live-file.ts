import type { LoadedAgent } from '#sdk/worker/index';
import type { AgentFile, Declaration, Deployment } from './agent-file.js';

/** One version of an agent file, in service. It counts its attempts so that it can retire without cutting one off. */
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

  /** Stops once its attempts have ended. It must no longer be on offer. */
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
