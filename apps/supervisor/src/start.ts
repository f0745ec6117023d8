import type { Config } from './config.js';
import { openEngine } from './storage/open-engine.js';
import type { Supervisor } from './supervisor.js';

/** With the embedded database, the caller must hold the lock on the data folder. */
export async function startSupervisor(config: Config, options: { migrate: boolean }): Promise<Supervisor> {
  // Loading the code takes longest, and the embedded database can open in its own thread meanwhile.
  const [engine, { assemble }] = await Promise.all([openEngine(config.settings), import('./supervisor.js')]);
  return assemble(config, engine, options);
}
