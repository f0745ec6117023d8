import type { ChildProcess } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { Server } from 'node:net';
import type { Manifest } from '#protocol';
import { killStrays, signal } from '../processes/kill.js';
import { descendantsOf } from '../processes/proc.js';
import { type Argv, isRunning, signalGroup, type Stdio } from '../processes/workspace.js';
import type { Site } from '../site.js';
import { namedVariables } from './allowance.js';
import { type Bubblewrap, DOOR_URL, withDoorChannel } from './bubblewrap.js';
import { relay } from './relay.js';

export interface Launch {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** What it needs to read, besides the system's own files. */
  readable: () => string[];
  stdio: Stdio;
  isRunner: boolean;
}

/** The place of one dynamic attempt: its scratch folder, its process, and its way to the supervisor. */
export class Box {
  readonly scratch: string;
  /** The supervisor, as it is reached from inside. */
  readonly url: string;
  /** Until it resolves, what runs in the sandbox is not yet the agent. */
  prepared = Promise.resolve();
  private readonly bubblewrap?: Bubblewrap;
  private readonly hasNetwork: boolean;
  private readonly folders: string[];
  private process?: ChildProcess;

  constructor(
    private readonly site: Site,
    private readonly manifest: Manifest,
  ) {
    // An overflow copy stands in for a persistent agent, so it has that agent's rights.
    this.bubblewrap = manifest.mode === 'dynamic' ? site.sandbox.bubblewrap : undefined;
    this.hasNetwork = !this.bubblewrap || manifest.sandbox.network !== false;
    this.url = this.hasNetwork ? site.url : DOOR_URL;
    this.scratch = site.workspace.makeScratch();
    this.folders = [this.scratch];
  }

  start(argv: Argv, launch: Launch): ChildProcess {
    const { cwd, isRunner } = launch;
    const { trust } = this.site;
    const env = {
      // With no network it speaks plain HTTP to its worker, which has the TLS connection.
      ...(this.hasNetwork && (isRunner ? trust?.ofRunner : trust?.ofCommand)),
      ...namedVariables(this.manifest, this.site.settings),
      ...launch.env,
      ...(cwd && { PWD: cwd }),
      TMPDIR: this.scratch,
      GODMODE_URL: this.url,
    };
    const stdio = this.hasNetwork ? launch.stdio : withDoorChannel(launch.stdio);
    const process = this.site.workspace.spawn(this.confine(argv, launch), { cwd, env, stdio });
    this.process = process;
    // Nothing outlives its own process namespace, and a dynamic runner can start nothing.
    const mayLeaveStrays = !this.bubblewrap && (!isRunner || this.manifest.mode === 'persistent');
    if (mayLeaveStrays) process.once('exit', () => killStrays(this.scratch));
    if (!this.hasNetwork) this.prepared = this.openDoor(process);
    return process;
  }

  askToStop(): void {
    const { process } = this;
    if (process?.pid === undefined || !isRunning(process)) return;
    if (!this.bubblewrap) return signalGroup(process, 'SIGTERM');
    // Not to bubblewrap itself, which would kill them all at once.
    for (const pid of descendantsOf(process.pid)) signal(pid, 'SIGTERM');
  }

  /** Its process must have ended. */
  async clearAway(): Promise<void> {
    await Promise.all(this.folders.map((folder) => this.site.workspace.removeScratch(folder)));
  }

  private confine(argv: Argv, { cwd = this.scratch, readable, isRunner }: Launch): Argv {
    if (!this.bubblewrap) return argv;
    const writable = { [this.scratch]: this.scratch, ...(isRunner ? {} : this.makeTemporaryFolders()) };
    const { trust, workspace } = this.site;
    const view = { readable: readable().concat(trust?.folder ?? []), writable, hidden: [workspace.folder] };
    return this.bubblewrap.wrap(argv, { ...view, cwd, isRunner, hasNetwork: this.hasNetwork });
  }

  /** Many programs write to these two whatever TMPDIR says. */
  private makeTemporaryFolders(): Record<string, string> {
    const folder = this.site.workspace.makeScratch();
    this.folders.push(folder);
    const folders = { '/tmp': `${folder}/tmp`, '/dev/shm': `${folder}/shm` };
    for (const each of Object.values(folders)) mkdirSync(each);
    return folders;
  }

  private openDoor(process: ChildProcess): Promise<void> {
    return new Promise((resolve) => {
      process.on('message', (_message, door) => {
        // The second message says that the door's program has ended.
        if (!(door instanceof Server)) return resolve();
        relay(door, this.site.url);
        if (isRunning(process)) process.once('exit', () => door.close());
        else door.close();
      });
    });
  }
}
