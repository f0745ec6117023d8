import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DEFAULT_PERSONAS, type Manifest } from '#protocol';
import { failure } from '#sdk/failure';
import { ALWAYS_HEALTHY, type LoadedAgent } from '#sdk/worker/index';
import { messageOf } from '#util/text';
import type { Site } from '../site.js';
import type { AgentFile, Deployment } from './agent-file.js';
import { type Hosted, loadHosted } from './own-code.js';
import { BadFile } from './problem.js';
import { contentsOf } from './yaml-file.js';

const FOLDER = fileURLToPath(new URL('personas', import.meta.resolve('godmode/package.json')));

/** Most workers never serve a room, so the personas' host is started by their first task. */
class HostOnDemand implements Deployment {
  readonly agents: LoadedAgent[];
  private opening?: Promise<Deployment>;
  private open?: Deployment;

  constructor(
    private readonly site: Site,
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
    // Their first task does.
  }

  async stop(): Promise<void> {
    await (await this.opening?.catch(() => undefined))?.stop();
  }

  private async openHost(): Promise<Deployment> {
    const news = new EventEmitter();
    const announce = () => {
      news.emit('change');
      this.site.announce();
    };
    const place = { source: FOLDER, name: 'built-in personas' };
    const deployment = (await loadHosted({ ...this.site, announce }, place, this.definitions))(
      this.manifests,
    );
    deployment.start();
    while (deployment.agents.some((agent) => agent.condition().health === 'starting'))
      await once(news, 'change');
    return deployment;
  }
}

export async function readBuiltinPersonas(site: Site): Promise<AgentFile> {
  const files = await Promise.all(DEFAULT_PERSONAS.map((name) => contentsOf(join(FOLDER, `${name}.yaml`))));
  const problems = files.flatMap(({ found }) => found.problems);
  if (problems.length > 0) throw new BadFile(problems);
  const definitions = files.flatMap(({ hosted }) => hosted);
  return {
    declarations: files.flatMap(({ found }) => found.declarations),
    problems,
    inputs: [],
    deploy: (manifests) => new HostOnDemand(site, definitions, manifests),
  };
}
