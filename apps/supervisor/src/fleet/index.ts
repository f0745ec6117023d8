// The agents and workers that exist, which agent gets a task, and the metrics of them all.
export { FleetModule } from './fleet.module.js';
export { Metrics } from './metrics/index.js';
export {
  AgentRow,
  bestOpening,
  Catalog,
  Fleet,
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
  type Opening,
  openingOf,
  type Placement,
  type Presence,
  runningOf,
  type SessionRef,
  slotsOf,
  sumOf,
  WorkerRow,
  WorkerStore,
} from './registry/index.js';
export { type Advice, type Choice, Router, type RouteRequest, RoutingAdviser } from './routing/index.js';
