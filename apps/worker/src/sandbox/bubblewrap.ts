import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { DEFAULT_PORT } from '#protocol';
import type { Settings } from '#settings';
import { shorten } from '#util/text';
import type { Argv, Stdio } from '../processes/workspace.js';
import { OWN_PACKAGE_FILE, privatePaths } from './allowance.js';
import { filesOfProgram, findProgram, SYSTEM_FILES } from './programs.js';
import { mountOptions, type View } from './view.js';

const DOOR = fileURLToPath(new URL('door.js', import.meta.url));
const TRIAL_MS = 20_000;

/** The supervisor, as a sandbox with no network reaches it. */
export const DOOR_URL = `http://127.0.0.1:${DEFAULT_PORT}`;

/** The door goes out by an IPC channel, which is closed before the agent starts. */
const DOOR_FD = 5;
const OPEN_DOOR = `
  /usr/bin/env -i NODE_CHANNEL_FD=${DOOR_FD} "$1" "$2" ${DEFAULT_PORT} </dev/null && echo '"open"' >&${DOOR_FD} || exit
  exec ${DOOR_FD}>&-
  unset NODE_CHANNEL_FD NODE_CHANNEL_SERIALIZATION_MODE
  shift 2;`;

export function withDoorChannel(stdio: Stdio): Stdio {
  return [...Array.from({ length: DOOR_FD }, (_, fd) => stdio[fd] ?? 'ignore'), 'ipc'];
}

export interface Confinement extends View {
  cwd: string;
  hasNetwork: boolean;
  /** A runner lets its worker decide when it stops. */
  isRunner: boolean;
}

const afterShell = (script: string, argv: string[]): Argv => [
  '/bin/sh',
  '-c',
  `${script} exec "$@"`,
  'sh',
  ...argv,
];

/** Turns a command line into one that runs it in namespaces of its own. */
export class Bubblewrap {
  private readonly common: string[];
  private readonly hidden: string[];

  private constructor(
    private readonly program: string,
    settings: Settings,
  ) {
    this.common = [...SYSTEM_FILES, ...filesOfProgram(process.execPath), ...settings.sandboxPaths];
    // The worker may run in a folder under /usr, and other workers' attempts are in the temporary folder too.
    this.hidden = [...privatePaths(settings), process.cwd(), tmpdir()];
  }

  /** Only a trial can tell: it is often installed where the kernel or a container forbids what it needs. */
  static find(settings: Settings): Bubblewrap | { weakness: string } {
    if (settings.sandbox === 'off') return { weakness: 'GODMODE_SANDBOX is off' };
    if (process.platform !== 'linux') return { weakness: 'bubblewrap needs Linux' };
    const program = findProgram('bwrap', settings.agentEnv.PATH);
    if (!program) return { weakness: 'bubblewrap is not installed' };
    if (!existsSync(`/proc/self/task/${process.pid}/children`))
      return {
        weakness: "this kernel does not list a process's children, which memory caps in a sandbox need",
      };

    const bubblewrap = new Bubblewrap(program, settings);
    const failure = bubblewrap.tryOut();
    if (!failure) return bubblewrap;
    return { weakness: `bubblewrap cannot run here, as in a container with no user namespaces (${failure})` };
  }

  wrap(argv: Argv, confinement: Confinement): Argv {
    const { hasNetwork, isRunner, readable } = confinement;
    const inner = hasNetwork ? argv : afterShell(OPEN_DOOR, [process.execPath, DOOR, ...argv]);
    const options = this.options({ ...confinement, readable: [...readable, DOOR, OWN_PACKAGE_FILE] });
    const outer: Argv = [this.program, ...options, '--', ...inner];
    // A service manager may signal every process at once, and bubblewrap would take its runner down with it.
    return isRunner ? afterShell("trap '' TERM;", outer) : outer;
  }

  private options({ readable, writable, hidden, cwd, hasNetwork }: Omit<Confinement, 'isRunner'>): string[] {
    return [
      // It needs no --new-session: every child of a worker starts in a session that has no terminal.
      ...['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL', '--unsetenv', 'SHLVL'],
      ...(hasNetwork ? ['--share-net'] : []),
      ...mountOptions({
        readable: [...this.common, ...readable],
        writable,
        hidden: [...this.hidden, ...hidden],
      }),
      ...['--chdir', cwd],
    ];
  }

  /** Gives what went wrong, if anything did. */
  private tryOut(): string | undefined {
    const options = this.options({ readable: [], writable: {}, hidden: [], cwd: '/', hasNetwork: false });
    const args = [...options, '--', ...afterShell('', [process.execPath, '--version'])];
    const { status, error, stderr } = spawnSync(this.program, args, { env: {}, timeout: TRIAL_MS });
    if (status === 0) return undefined;
    return shorten(error?.message ?? (stderr.toString().trim() || 'it gave no reason'), 200);
  }
}
