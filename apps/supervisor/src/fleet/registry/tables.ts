import type { Tables } from '../../platform/index.js';
import { AgentRow } from './agent.entity.js';
import { WorkerRow } from './worker.entity.js';

export const REGISTRY_TABLES: Tables = {
  agents: { task: null, subject: null, encrypted: null, entity: AgentRow },
  output_schemas: { task: null, subject: null, encrypted: null },
  job_versions: { task: null, subject: null, encrypted: null },
  workers: { task: null, subject: null, encrypted: null, entity: WorkerRow },
};
