// How a host or a runner is started, in each language.
import { fileURLToPath } from 'node:url';
import type { Settings } from '#settings';
import type { Bundle } from '../loading/bundle.js';
import type { Argv } from '../processes/workspace.js';

const NODE_MAIN = fileURLToPath(new URL('../../../runner/src/main.js', import.meta.url));
/** It loads the worker's own copy of the package, so that an agent and its executor agree. */
const PYTHON_MAIN = fileURLToPath(new URL('../../../../../sdks/python/src/worker_child.py', import.meta.url));

export function commandOfChild({ python }: Bundle, memoryBytes: number, nodeFlags: string[]): Argv {
  if (python) return [python.executable, '-u', PYTHON_MAIN];
  const heap = `--max-old-space-size=${Math.ceil(memoryBytes / 1024 / 1024)}`;
  return [process.execPath, '--enable-source-maps', heap, ...nodeFlags, NODE_MAIN];
}

export function languageVariables({ python }: Bundle, { agentEnv }: Settings): NodeJS.ProcessEnv {
  // With a random seed, a set of strings would have another order in a replay.
  return python ? { PYTHONHASHSEED: '0', PYTHONPATH: agentEnv.PYTHONPATH, PATH: agentEnv.PATH } : {};
}
