import type pg from 'pg';
import { DataSource, type DataSourceOptions } from 'typeorm';
import { AccountTenants1798588800000 } from './migrations/1798588800000-account-tenants.js';
import { MapResults1798675200000 } from './migrations/1798675200000-map-results.js';
import { UnreadSignals1798675260000 } from './migrations/1798675260000-unread-signals.js';
import { ExactReplay1798675400000 } from './migrations/1798675400000-exact-replay.js';
import { WorkerFaults1798675500000 } from './migrations/1798675500000-worker-faults.js';
import { TaskFilters1798675320000 } from './migrations/1798675320000-task-filters.js';
import { UndoOperations1798675600000 } from './migrations/1798675600000-undo-operations.js';
import { PendingRetries1798675650000 } from './migrations/1798675650000-pending-retries.js';
import { Chains1798675700000 } from './migrations/1798675700000-chains.js';
import { ChildRetries1798675710000 } from './migrations/1798675710000-child-retries.js';
import { MemoryAudiences1798762000000 } from './migrations/1798762000000-memory-audiences.js';
import { SignOuts1798762300000 } from './migrations/1798762300000-sign-outs.js';
import { RoomDeletion1798762500000 } from './migrations/1798762500000-room-deletion.js';
import { MemoryTurns1798762600000 } from './migrations/1798762600000-memory-turns.js';
import { SharedTrees1798762400000 } from './migrations/1798762400000-shared-trees.js';
import { Credentials1798762200000 } from './migrations/1798762200000-credentials.js';
import { SubjectLeftovers1798762410000 } from './migrations/1798762410000-subject-leftovers.js';
import { CustomerKeys1798762100000 } from './migrations/1798762100000-customer-keys.js';
import { MessageKeys1798762310000 } from './migrations/1798762310000-message-keys.js';
import { ThreadSubjects1798762700000 } from './migrations/1798762700000-thread-subjects.js';
import { TrueCosts1798770000000 } from './migrations/1798770000000-true-costs.js';
import { ModelCalls1798780000000 } from './migrations/1798780000000-model-calls.js';
import { Initial1798156800000 } from './migrations/1798156800000-initial.js';
import { Overruns1798800000000 } from './migrations/1798800000000-overruns.js';
import { GatewaySteps1798850000000 } from './migrations/1798850000000-gateway-steps.js';
import { ProgramSteps1798860000000 } from './migrations/1798860000000-program-steps.js';

export type Entities = DataSourceOptions['entities'];

/** TypeORM on a pool that the engine owns and closes. */
export function openOrm(pool: pg.Pool, entities: Entities = []): Promise<DataSource> {
  function Pool(): pg.Pool {
    return pool;
  }
  return new DataSource({
    type: 'postgres',
    driver: { Pool },
    schema: 'godmode',
    installExtensions: false,
    entities,
    migrations: [
      Initial1798156800000,
      Overruns1798800000000,
      GatewaySteps1798850000000,
      ProgramSteps1798860000000,
      AccountTenants1798588800000,
      MapResults1798675200000,
      UnreadSignals1798675260000,
      TaskFilters1798675320000,
      ExactReplay1798675400000,
      WorkerFaults1798675500000,
      UndoOperations1798675600000,
      PendingRetries1798675650000,
      Chains1798675700000,
      ChildRetries1798675710000,
      CustomerKeys1798762100000,
      MemoryAudiences1798762000000,
      Credentials1798762200000,
      SignOuts1798762300000,
      MessageKeys1798762310000,
      SharedTrees1798762400000,
      SubjectLeftovers1798762410000,
      RoomDeletion1798762500000,
      MemoryTurns1798762600000,
      ThreadSubjects1798762700000,
      TrueCosts1798770000000,
      ModelCalls1798780000000,
    ],
  }).initialize();
}
