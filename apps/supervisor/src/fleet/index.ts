// The agents and workers that exist, which agent gets a task, and the metrics of them all.
export { FleetModule } from './fleet.module.js';
export { Metrics, METRICS_TABLES, tallyEndings, tallyStarts } from './metrics/index.js';
export {
  bestFreeSlot,
  Catalog,
  Fleet,
  type FreeSlot,
  freeSlotOf,
  inCluster,
  isHealthy,
  isOverflow,
  JobFleet,
  type KnownAgent,
  type Load,
  type LocalWorker,
  newestVersion,
  noLoad,
  type Offer,
  ofVersion,
  type Placement,
  REGISTRY_TABLES,
  runningOf,
  runsVersion,
  type SessionRef,
  slotsOf,
  sumOf,
  type WorkerPresence,
  WorkerStore,
} from './registry/index.js';
export { type Advice, type Choice, Router, type RouteRequest, RoutingAdviser } from './routing/index.js';
