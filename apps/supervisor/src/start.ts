import type { Config } from './config/config.js';
import { openEngine } from './platform/storage/open-engine.js';
import type { Supervisor } from './supervisor.js';

/** With the embedded database, the caller must hold the lock on the data folder. */
export async function startSupervisor(config: Config, options: { migrate: boolean }): Promise<Supervisor> {
  const enginePromise = openEngine(config.settings);
  // Loading the code blocks this thread for seconds. The embedded database opens meanwhile, in a thread of its own,
  // but a connection to a server would time out.
  if (config.settings.databaseUrl) await enginePromise;
  const [engine, { createSupervisor }] = await Promise.all([enginePromise, import('./supervisor.js')]);
  return createSupervisor(config, engine, options);
}
