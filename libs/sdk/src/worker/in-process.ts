import { context } from '@opentelemetry/api';
import { type Client, createClient } from '#client';
import { type Assignment, type Condition, DEFAULT_URL, type Manifest } from '#protocol';
import { readSettings } from '#settings';
import { contextOf, log } from '#telemetry';
import type { AgentDefinition } from '../definition.js';
import { execute } from '../executor.js';
import { RunningSteps } from '../journal/running-steps.js';
import { provideValueCodec } from '../journal/step-codec.js';
import { AgentLifecycle } from '../lifecycle.js';
import { manifestOf } from '../manifest.js';
import { handlerFor } from '../peers/handlers.js';
import { Reporter } from '../reporter.js';
import { ValueCodec } from '../values/value-codec.js';
import { type AttemptControl, type Ending, type LoadedAgent, released } from './agent.js';
import { RestartTracker } from './restart-tracker.js';
import { WorkerCore } from './worker-core.js';

provideValueCodec(ValueCodec);

export interface WorkerOptions {
  agents: AgentDefinition[];
  /** Defaults to `GODMODE_URL`, then to http://127.0.0.1:4700. */
  url?: string;
  /** Defaults to `GODMODE_KEY`. */
  key?: string;
  cluster?: string;
}

export interface InProcessWorker {
  readonly id: string;
  /** Lets running attempts finish, for up to `GODMODE_DRAIN`, and then stops the agents. */
  stop(): Promise<void>;
}

class InProcessAgent implements LoadedAgent {
  readonly manifest: Manifest;
  private readonly restarts: RestartTracker;
  private readonly stopping = new AbortController();
  private lifecycle?: AgentLifecycle;

  constructor(
    private readonly definition: AgentDefinition,
    private readonly url: string,
    onChange: () => void,
  ) {
    this.manifest = manifestOf(definition);
    const { name, mode, overflow } = this.manifest;
    if (mode === 'dynamic' || overflow > 0) {
      throw new TypeError(
        `The agent "${name}" needs processes of its own. Put it in a file for \`godmode worker DIR\`.`,
      );
    }
    this.restarts = new RestartTracker([name], onChange);
  }

  condition(): Condition {
    return this.restarts.conditionOf(this.manifest.name);
  }

  async run(assignment: Assignment, { signal, inbox, onMessage }: AttemptControl): Promise<Ending> {
    if (this.condition().health !== 'healthy') return released('The agent had just become unhealthy.');
    const openClient = () => Promise.resolve(createClient({ url: this.url, key: assignment.token }));
    const running = new RunningSteps();
    const run = () =>
      execute(handlerFor(this.definition, assignment), assignment, {
        signal,
        inbox,
        openClient,
        running,
        reporter: new Reporter(onMessage),
      });
    const outcome = await context.with(contextOf(assignment.traceparent), run);
    return { outcome, stopped: running.stoppedAfter(outcome, signal) };
  }

  async keepAlive(client: Client): Promise<void> {
    const { name, healthEvery } = this.manifest;
    do {
      this.lifecycle = new AgentLifecycle(this.definition);
      const why = await this.lifecycle.supervise(client, healthEvery, (problem) =>
        this.restarts.recordHealth(name, problem),
      );
      if (why) this.restarts.recordExit(why);
      await this.lifecycle.stop();
    } while (await this.restarts.waitToRestart(this.stopping.signal));
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    const problem = await this.lifecycle?.stop();
    if (problem) log.warn({ agent: this.manifest.name }, problem);
  }
}

export async function startInProcess(options: WorkerOptions): Promise<InProcessWorker> {
  const settings = readSettings();
  const url = options.url ?? settings.url ?? DEFAULT_URL;
  const key = options.key ?? settings.key;
  if (!key) throw new TypeError('createWorker needs a key: pass `key`, or set GODMODE_KEY.');
  log.level = settings.logLevel;

  const core = new WorkerCore({ url, key }, options.cluster);
  const agents = options.agents.map((definition) => new InProcessAgent(definition, url, core.reportStatus));
  const names = agents.map(({ manifest }) => manifest.name);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice) throw new TypeError(`Two agents are named "${twice}".`);

  core.setAgents(agents);
  await core.connect();
  const client = createClient({ url, key });
  for (const agent of agents) void agent.keepAlive(client);
  return {
    id: core.id,
    async stop() {
      await core.drain(settings.drainMs);
      await Promise.all(agents.map((agent) => agent.stop()));
    },
  };
}
