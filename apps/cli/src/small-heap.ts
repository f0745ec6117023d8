import { setFlagsFromString } from 'node:v8';

const YOUNG_HEAP_FLAG = '--max-semi-space-size';

/**
 * V8 sizes its heap by the machine's memory, and on a large one keeps hundreds of megabytes of garbage. Call this
 * before anything else is opened, because it may start the process anew.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=50');

  // This flag works only at start-up. Node 20, which cannot replace its own process, has it as its default.
  const { execve } = process as { execve?: (file: string, args: string[], env: NodeJS.ProcessEnv) => never };
  const flags = [...process.execArgv, process.env.NODE_OPTIONS].join(' ');
  // A process manager's IPC channel would not survive.
  if (!execve || process.platform === 'win32' || process.send || flags.includes(YOUNG_HEAP_FLAG)) return;
  const args = [`${YOUNG_HEAP_FLAG}=16`, ...process.execArgv, ...process.argv.slice(1)];
  execve(process.execPath, [process.execPath, ...args], process.env);
}
