import { resolve } from 'node:path';
import { type Client, createClient } from '#client';
import { SetupError } from '#protocol';
import { readSettings, type Settings } from '#settings';
import { DataFolder } from './data-folder.js';
import { readEnvFile } from './env-file.js';

/** Long enough to ride out a restart, and short enough for a person at a terminal. */
const RETRY_MS = 3000;

/** `dev` may have its data folder and its key from `.env`. Nothing else in that file counts here. */
function findDev(settings: Settings): ReturnType<DataFolder['runningDev']> {
  if (settings.url && (settings.key ?? settings.adminKey)) return undefined;
  const { GODMODE_DATA, GODMODE_ADMIN_KEY } = readEnvFile();
  const dev = new DataFolder(GODMODE_DATA ? resolve(GODMODE_DATA) : settings.dataDir).runningDev();
  return dev && GODMODE_ADMIN_KEY ? { ...dev, key: GODMODE_ADMIN_KEY } : dev;
}

/** The supervisor that the variables name, or else the `dev` that runs on the data folder. */
export function findSupervisor(settings: Settings): { url: string; key: string } {
  const dev = findDev(settings);
  const url = settings.url ?? dev?.url ?? `${settings.tls ? 'https' : 'http'}://127.0.0.1:${settings.port}`;
  // The key that `dev` made is sent to that `dev` only.
  const key = settings.key ?? settings.adminKey ?? (url === dev?.url ? dev.key : undefined);
  if (key) return { url, key };
  throw new SetupError(
    settings.url || dev
      ? `Set GODMODE_KEY to a key for ${url}.`
      : 'No God Mode is running here. Start one with `godmode dev`, or set GODMODE_URL and GODMODE_KEY.',
  );
}

export function connect({ tenant }: { tenant?: string } = {}, retryFor = RETRY_MS): Client {
  return createClient({ ...findSupervisor(readSettings()), tenant, retryFor });
}
