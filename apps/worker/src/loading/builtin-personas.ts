import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DEFAULT_PERSONAS, type Manifest } from '#protocol';
import { failure } from '#protocol/failure';
import { ALWAYS_HEALTHY, type LoadedAgent } from '#sdk/worker/index';
import { messageOf } from '#util/text';
import type { WorkerContext } from '../worker-context.js';
import type { AgentFile, Deployment } from './agent-file.js';
import { type Hosted, loadHosted } from './hosted-agents.js';
import { AgentFileError } from './problem.js';
import { contentsOf } from './yaml-file.js';

const FOLDER = fileURLToPath(new URL('personas', import.meta.resolve('godmode/package.json')));

/** Most workers never serve a room, so the personas' host is started by their first task. */
class HostOnDemand implements Deployment {
  readonly agents: LoadedAgent[];
  private opening?: Promise<Deployment>;
  private open?: Deployment;

  constructor(
    private readonly context: WorkerContext,
    private readonly definitions: Hosted[],
    private readonly manifests: Manifest[],
  ) {
    this.agents = manifests.map((manifest, index) => ({
      manifest,
      condition: () => this.open?.agents[index]?.condition() ?? ALWAYS_HEALTHY,
      run: async (assignment, control) => {
        try {
          this.open ??= await (this.opening ??= this.openHost());
        } catch (error) {
          this.opening = undefined;
          return { outcome: failure('launch_failed', messageOf(error), true) };
        }
        return (this.open.agents[index] as LoadedAgent).run(assignment, control);
      },
    }));
  }

  start(): void {
    // The first task starts the host.
  }

  async stop(): Promise<void> {
    await (await this.opening?.catch(() => undefined))?.stop();
  }

  private async openHost(): Promise<Deployment> {
    const events = new EventEmitter();
    const reportStatus = () => {
      events.emit('change');
      this.context.reportStatus();
    };
    const origin = { source: FOLDER, name: 'built-in personas' };
    const deployment = (await loadHosted({ ...this.context, reportStatus }, origin, this.definitions))(
      this.manifests,
    );
    deployment.start();
    while (deployment.agents.some((agent) => agent.condition().health === 'starting'))
      await once(events, 'change');
    return deployment;
  }
}

export function readBuiltinPersonas(context: WorkerContext): AgentFile {
  const files = DEFAULT_PERSONAS.map((name) => contentsOf(join(FOLDER, `${name}.yaml`)));
  const problems = files.flatMap(({ found }) => found.problems);
  if (problems.length > 0) throw new AgentFileError(problems);
  const definitions = files.flatMap(({ hosted }) => hosted);
  return {
    declarations: files.flatMap(({ found }) => found.declarations),
    problems,
    inputs: [],
    deploy: (manifests) => new HostOnDemand(context, definitions, manifests),
  };
}
