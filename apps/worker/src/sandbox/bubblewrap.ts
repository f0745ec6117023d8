import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { DEFAULT_PORT } from '#protocol';
import type { Settings } from '#settings';
import { shorten } from '#util/text';
import type { Argv, Stdio } from '../processes/workspace.js';
import { mountOptions, type View } from './mounts.js';
import { OWN_PACKAGE_FILE, privatePaths } from './permissions.js';
import { filesOfProgram, findProgram, SYSTEM_FILES } from './programs.js';

const RELAY_LISTENER = fileURLToPath(new URL('relay-listener.js', import.meta.url));
const PROBE_TIMEOUT_MS = 20_000;

/** The supervisor, as a sandbox with no network reaches it. */
export const RELAY_URL = `http://127.0.0.1:${DEFAULT_PORT}`;

/** The listening socket is passed to the worker over this IPC channel, which is closed before the agent starts. */
const RELAY_FD = 5;
const START_LISTENER = `
  /usr/bin/env -i NODE_CHANNEL_FD=${RELAY_FD} "$1" "$2" ${DEFAULT_PORT} </dev/null || exit
  exec ${RELAY_FD}>&-
  unset NODE_CHANNEL_FD NODE_CHANNEL_SERIALIZATION_MODE
  shift 2;`;

export function withRelayChannel(stdio: Stdio): Stdio {
  return [...Array.from({ length: RELAY_FD }, (_, fd) => stdio[fd] ?? 'ignore'), 'ipc'];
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

  /** Runs it once to be sure: it is often installed where the kernel or a container forbids what it needs. */
  static find(settings: Settings): Bubblewrap | { fallbackReason: string } {
    if (settings.sandbox === 'off') return { fallbackReason: 'GODMODE_SANDBOX is off' };
    if (process.platform !== 'linux') return { fallbackReason: 'bubblewrap needs Linux' };
    const program = findProgram('bwrap', settings.agentEnv.PATH);
    if (!program) return { fallbackReason: 'bubblewrap is not installed' };
    if (!existsSync(`/proc/self/task/${process.pid}/children`))
      return {
        fallbackReason: "this kernel does not list a process's children, which memory caps in a sandbox need",
      };

    const bubblewrap = new Bubblewrap(program, settings);
    const failure = bubblewrap.probe();
    if (!failure) return bubblewrap;
    return {
      fallbackReason: `bubblewrap cannot run here, as in a container with no user namespaces (${failure})`,
    };
  }

  wrap(argv: Argv, confinement: Confinement): Argv {
    const { hasNetwork, isRunner, readable } = confinement;
    const inner = hasNetwork ? argv : afterShell(START_LISTENER, [process.execPath, RELAY_LISTENER, ...argv]);
    const options = this.options({
      ...confinement,
      readable: [...readable, RELAY_LISTENER, OWN_PACKAGE_FILE],
    });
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

  /** Returns the error message, or undefined if bubblewrap works. */
  private probe(): string | undefined {
    const options = this.options({ readable: [], writable: {}, hidden: [], cwd: '/', hasNetwork: false });
    const args = [...options, '--', ...afterShell('', [process.execPath, '--version'])];
    const { status, error, stderr } = spawnSync(this.program, args, { env: {}, timeout: PROBE_TIMEOUT_MS });
    if (status === 0) return undefined;
    return shorten(error?.message ?? (stderr.toString().trim() || 'it gave no reason'), 200);
  }
}
