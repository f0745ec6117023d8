import type { ChildProcess } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { Server } from 'node:net';
import type { Manifest } from '#protocol';
import { descendantsOf } from '#util/proc';
import { killOrphans, signal } from '../processes/kill.js';
import { type Argv, isRunning, signalGroup, type Stdio } from '../processes/workspace.js';
import type { WorkerContext } from '../worker-context.js';
import { type Bubblewrap, RELAY_URL, withRelayChannel } from './bubblewrap.js';
import { relay } from './relay.js';

export interface Launch {
  cwd?: string;
  env: NodeJS.ProcessEnv;
  /** What it needs to read, besides the system's own files. */
  readable: () => string[];
  /** What is covered up within those. */
  hidden?: string[];
  stdio: Stdio;
  isRunner: boolean;
  /** It is our own Node process, which its permission model holds in too. */
  isNode: boolean;
}

/** One dynamic attempt's sandbox: its scratch folder, its process, and its route to the supervisor. */
export class AttemptSandbox {
  readonly scratch: string;
  /** The supervisor, as it is reached from inside. */
  readonly url: string;
  /** Resolves once the sandbox's set-up has finished, and the process in it is the agent. */
  prepared = Promise.resolve();
  private readonly bubblewrap?: Bubblewrap;
  private readonly hasNetwork: boolean;
  private readonly folders: string[];
  private process?: ChildProcess;

  constructor(
    private readonly context: WorkerContext,
    private readonly manifest: Manifest,
  ) {
    // An overflow copy stands in for a persistent agent, so it has that agent's rights.
    this.bubblewrap = manifest.mode === 'dynamic' ? context.sandbox.bubblewrap : undefined;
    this.hasNetwork = !this.bubblewrap || manifest.sandbox.network !== false;
    this.url = this.hasNetwork ? context.url : RELAY_URL;
    this.scratch = context.workspace.makeScratch();
    this.folders = [this.scratch];
  }

  start(argv: Argv, launch: Launch): ChildProcess {
    const { cwd, isNode } = launch;
    const { trust } = this.context;
    const env = {
      // With no network it speaks plain HTTP to its worker, which has the TLS connection.
      ...(this.hasNetwork && (isNode ? trust?.ofRunner : trust?.ofCommand)),
      ...launch.env,
      ...(cwd && { PWD: cwd }),
      TMPDIR: this.scratch,
      GODMODE_URL: this.url,
    };
    const stdio = this.hasNetwork ? launch.stdio : withRelayChannel(launch.stdio);
    const process = this.context.workspace.spawn(this.confine(argv, launch), { cwd, env, stdio });
    this.process = process;
    // Nothing outlives its own process namespace, and a dynamic runner in Node can start nothing.
    const mayLeaveOrphans = !this.bubblewrap && (!isNode || this.manifest.mode === 'persistent');
    if (mayLeaveOrphans) process.once('exit', () => killOrphans(this.scratch));
    if (!this.hasNetwork) this.prepared = this.startRelay(process);
    return process;
  }

  terminate(): void {
    const { process } = this;
    if (process?.pid === undefined || !isRunning(process)) return;
    if (!this.bubblewrap) return signalGroup(process, 'SIGTERM');
    // Not to bubblewrap itself, which would kill them all at once.
    for (const pid of descendantsOf(process.pid)) signal(pid, 'SIGTERM');
  }

  /** Its process must have ended. */
  async dispose(): Promise<void> {
    await Promise.all(this.folders.map((folder) => this.context.workspace.removeScratch(folder)));
  }

  private confine(argv: Argv, { cwd = this.scratch, readable, hidden = [], isRunner, isNode }: Launch): Argv {
    if (!this.bubblewrap) return argv;
    const writable = { [this.scratch]: this.scratch, ...(isNode ? {} : this.makeTemporaryFolders()) };
    const { trust, workspace } = this.context;
    const view = {
      readable: readable().concat(trust?.folder ?? []),
      writable,
      hidden: [workspace.folder, ...hidden],
    };
    return this.bubblewrap.wrap(argv, { ...view, cwd, isRunner, hasNetwork: this.hasNetwork });
  }

  /** Many programs write to these two whatever TMPDIR says. */
  private makeTemporaryFolders(): Record<string, string> {
    const folder = this.context.workspace.makeScratch();
    this.folders.push(folder);
    const folders = { '/tmp': `${folder}/tmp`, '/dev/shm': `${folder}/shm` };
    for (const each of Object.values(folders)) mkdirSync(each);
    return folders;
  }

  private startRelay(process: ChildProcess): Promise<void> {
    process.once('message', (_message, listener) => {
      if (!(listener instanceof Server)) return;
      relay(listener, this.context.url);
      if (isRunning(process)) process.once('exit', () => listener.close());
      else listener.close();
    });
    // Not a second message: Node drops what follows a socket if the channel has closed by the time that it reads.
    return new Promise((resolve) => process.once('disconnect', resolve));
  }
}
