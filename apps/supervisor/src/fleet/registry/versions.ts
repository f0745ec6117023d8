import type { AgentVersion } from '#protocol';
import type { VersionCount } from './load-store.js';
import { isHealthy, type Placement, runsVersion } from './placement.js';

/** The current version, and each that has a worker or a live task, newest first. */
export function versionsOf(
  current: number,
  placements: Placement[],
  live: VersionCount[] = [],
): AgentVersion[] {
  const versions = new Set([
    current,
    ...placements.map(({ offer }) => offer.version),
    ...live.map(({ version }) => version),
  ]);
  return [...versions]
    .sort((a, b) => b - a)
    .map((version) => ({
      version,
      workers: placements.filter((each) => isHealthy(each) && runsVersion([each], version)).length,
      liveTasks: live.find((each) => each.version === version)?.count ?? 0,
    }));
}
