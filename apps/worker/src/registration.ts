import { fileURLToPath } from 'node:url';
import type { Registration } from '#protocol';
import type { PoolSettings } from '#settings';
import type { Declaration } from './loading/agent-file.js';

const GODMODE = fileURLToPath(import.meta.resolve('../../../../bin/godmode.js'));

/** A built-in agent has no source. */
type Declared = Omit<Declaration, 'line'> & { source?: string };

function jobOf(
  { manifest, container, source }: Declared,
  { image, secret }: PoolSettings,
): Registration['job'] {
  if (container) return { ...container, secret: container.secret ?? secret, kind: 'image' };
  // An overflow copy needs a persistent agent's rights, which only the worker's own pod has, so it gets no Job.
  if (!image || manifest.mode !== 'dynamic') return undefined;
  // This process runs in that same image, so its paths hold there, whatever the image's entrypoint is.
  const command = [process.execPath, GODMODE, 'attempt', manifest.name, String(manifest.version)];
  return { image, command: source ? [...command, source] : command, secret, kind: 'pool' };
}

/** Adds to a manifest what depends on where the worker runs. */
export function registrationOf(declared: Declared, pool: PoolSettings): Registration {
  return { ...declared.manifest, pool: pool.name, job: jobOf(declared, pool) };
}
