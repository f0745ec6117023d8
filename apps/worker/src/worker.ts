import { existsSync, realpathSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Manifest, SetupError } from '#protocol';
import { WorkerCore } from '#sdk/worker/index';
import { readTrust, type Settings } from '#settings';
import { log } from '#telemetry';
import { AgentFolder } from './loading/agent-folder.js';
import { readBuiltinPersonas } from './loading/builtin-personas.js';
import { readBuiltins } from './loading/hosted-agents.js';
import { LiveFile } from './loading/live-file.js';
import { loadFaultsOf } from './loading/load-faults.js';
import { locationOf, shownPath } from './loading/problem.js';
import type { FolderWatcher } from './loading/watch.js';
import { Workspace } from './processes/workspace.js';
import { registrationOf } from './registration.js';
import { Sandbox } from './sandbox/sandbox.js';
import { shareTrust } from './sandbox/trust.js';
import type { WorkerContext } from './worker-context.js';

export interface WorkerSetup {
  folder: string;
  url: string;
  key: string;
  settings: Settings;
  /** Reloads files as they change, and so may start with no agents. */
  watch: boolean;
  /** Whether it runs the built-in agents too. */
  builtins?: boolean;
  cluster?: string;
}

/** How long a worker that has no agent tries to tell a supervisor why, before it exits. */
const REPORT_MS = 3000;

export function assertAgentFolder(folder: string): void {
  if (existsSync(folder) && statSync(folder).isDirectory()) return;
  throw new SetupError(
    `There is no folder "${folder}". Name the one with your agents, or run \`godmode init\`.`,
  );
}

/** Runs the agents of a folder. This process holds the socket and the heartbeat, and runs no agent code. */
export class FolderWorker {
  private readonly path: string;
  private readonly workspace: Workspace;
  private readonly core: WorkerCore;
  private readonly folder: AgentFolder;
  private readonly context: WorkerContext;
  private builtins: LiveFile[] = [];
  private starting?: Promise<void>;
  private watcher?: FolderWatcher;

  constructor(private readonly setup: WorkerSetup) {
    const { folder, url, key, settings } = setup;
    assertAgentFolder(folder);
    this.path = realpathSync(folder);
    const trusts = readTrust(url, settings.caFile);
    this.workspace = new Workspace();
    this.core = new WorkerCore({ url, key }, setup.cluster);
    const sandbox = Sandbox.ofMachine(settings);
    const trust = trusts && shareTrust(trusts, this.workspace);
    this.context = {
      url,
      key,
      settings,
      sandbox,
      trust,
      workspace: this.workspace,
      reportStatus: this.core.reportStatus,
    };
    this.folder = new AgentFolder(this.context, this.path);
  }

  /** Of the folder's own agents. */
  get manifests(): Manifest[] {
    return this.folder.declarations.map(({ manifest }) => manifest);
  }

  /** Resolves once a supervisor has registered the agents. Call `stop` even if this fails. */
  start(): Promise<void> {
    this.starting = this.startUp();
    return this.starting;
  }

  /** Registers all the agents or none, and starts none. Call `stop` afterwards. */
  async register(): Promise<void> {
    const { problems } = await this.loadAll();
    if (this.manifests.length === 0) throw this.noAgents();
    if (problems.length > 0) throw new SetupError('Nothing was registered, because a file has a fault.');
    await this.core.register();
  }

  async stop(): Promise<void> {
    await this.watcher?.stop();
    let stopped: Promise<unknown> | undefined;
    const stopAgents = () =>
      (stopped ??= Promise.all([this.folder.stop(), ...this.builtins.map((file) => file.stop())]));
    await this.core.drain(this.setup.settings.drainMs, stopAgents);
    await stopAgents();
    await this.workspace.close();
  }

  private async startUp(): Promise<void> {
    // Before the files are read, so that one which is saved during the start is not missed.
    if (this.setup.watch) {
      const { FolderWatcher } = await import('./loading/watch.js');
      this.watcher = new FolderWatcher(this.path, (changed) => this.reload(changed));
      await this.watcher.start();
    }
    const { problems } = await this.loadAll();
    if (this.manifests.length === 0 && !this.setup.watch) {
      if (problems.length > 0) await this.reportFaultsOnly();
      throw this.noAgents();
    }
    const { fallbackReason } = this.context.sandbox;
    if (
      fallbackReason &&
      !this.setup.settings.pool.image &&
      this.manifests.some(({ mode }) => mode === 'dynamic')
    )
      log.warn(`Dynamic agents get a process of their own here, but no namespaces: ${fallbackReason}`);
    // Agents start once they are registered, so that a `start` can submit tasks to them.
    await this.core.connect();
    for (const file of this.builtins) file.start();
    await this.folder.activate();
  }

  private async loadAll(): ReturnType<AgentFolder['load']> {
    const [loaded] = await Promise.all([this.load([]), this.loadBuiltins()]);
    return loaded;
  }

  private noAgents(): SetupError {
    return new SetupError(`No agent could be loaded from "${this.setup.folder}".`);
  }

  /** So that the tasks which wait for this worker can say why it is gone. The faults are in its log in any case. */
  private async reportFaultsOnly(): Promise<void> {
    this.core.setAgents([]);
    await Promise.race([
      this.core.register().catch(() => undefined),
      sleep(REPORT_MS, undefined, { ref: false }),
    ]);
  }

  private async loadBuiltins(): Promise<void> {
    if (this.setup.builtins === false) return;
    const files = [await readBuiltins(this.context), readBuiltinPersonas(this.context)];
    this.builtins = files.map((file) => new LiveFile(file, file.declarations));
    this.setAgents();
  }

  /** An agent of the folder takes the place of a built-in one with its name. */
  private setAgents(): void {
    const taken = new Set(this.manifests.map(({ name }) => name));
    const builtins = this.builtins
      .flatMap(({ agents }) => agents)
      .filter(({ manifest }) => !taken.has(manifest.name));
    const { pool } = this.setup.settings;
    const registrations = [...this.folder.declarations, ...builtins].map((each) =>
      registrationOf(each, pool),
    );
    this.core.setAgents([...this.folder.agents, ...builtins], registrations);
  }

  private async reload(changed: string[]): Promise<void> {
    await this.starting;
    const { sources } = await this.load(changed);
    await this.folder.activate();
    if (sources.length > 0) log.info(`Reloaded ${sources.map(shownPath).join(', ')}`);
  }

  private async load(changed: string[]): ReturnType<AgentFolder['load']> {
    const before = this.manifests;
    const readAt = Date.now();
    const { sources, problems } = await this.folder.load(changed);
    this.setAgents();
    this.core.setFaults(await loadFaultsOf(this.folder.problems, this.setup.settings));
    await this.watcher?.follow(this.folder.inputs, readAt);
    for (const problem of problems) log.error(`${locationOf(problem)}: ${problem.message}`);
    for (const { manifest } of this.folder.agents) {
      const getsJobs = manifest.mode === 'dynamic' && this.setup.settings.pool.image;
      const warning = this.context.sandbox.warningFor(manifest);
      if (warning && !getsJobs && !before.includes(manifest)) log.warn({ agent: manifest.name }, warning);
    }
    return { sources, problems };
  }
}

/** Loads a folder's files without starting or registering anything, to see what is wrong with them. */
export async function inspectFolder(
  path: string,
  settings: Settings,
): Promise<{ agents: string[]; problems: string[] }> {
  const workspace = new Workspace();
  const folder = new AgentFolder(
    {
      url: '',
      key: '',
      settings,
      workspace,
      sandbox: Sandbox.ofMachine(settings),
      reportStatus: () => undefined,
    },
    realpathSync(path),
  );
  try {
    const { problems } = await folder.load();
    return {
      agents: folder.declarations.map(({ manifest }) => manifest.name),
      problems: problems.map((problem) => `${locationOf(problem)}: ${problem.message}`),
    };
  } finally {
    await folder.stop();
    await workspace.close();
  }
}
