// As `godmode`, with the agent in Python. Its variants are `async`, `sync` and `http`: see bench/python.
import { PYTHON, PYTHON_FOLDER } from '../python.mjs';
import { start as startGodMode } from './godmode.mjs';

/** A process starts for each task, so each has many steps to share that cost. */
const AS_COMMAND = { tasks: 200, tasksWithSteps: 100, stepsEach: 100, worker: undefined };

export async function start(rig, { variant: [kind = 'async'] }) {
  const system = await startGodMode(rig, {
    agents: PYTHON_FOLDER,
    noop: `noop-${kind}`,
    variables: { GODMODE_PYTHON: PYTHON },
  });
  return { ...system, callDynamic: undefined, ...(kind === 'http' && AS_COMMAND) };
}
