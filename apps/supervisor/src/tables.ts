import { AUDIT_TABLES, AUTH_TABLES, CREDENTIAL_TABLES } from './access/index.js';
import { PRIVACY_TABLES, SECRET_TABLES } from './admin/index.js';
import { BOARD_TABLES, CHANNEL_TABLES, CLAIM_TABLES, MEMORY_TABLES, ROOM_TABLES } from './agents/index.js';
import {
  ARTIFACT_TABLES,
  BUDGET_TABLES,
  EVENT_TABLES,
  GATE_TABLES,
  GRAPH_TABLES,
  SCHEDULE_TABLES,
  PROGRAM_TABLES,
  STEP_TABLES,
  TASK_TABLES,
} from './engine/index.js';
import { KUBERNETES_TABLES } from './execution/index.js';
import { METRICS_TABLES, REGISTRY_TABLES } from './fleet/index.js';
import { WEBHOOK_TABLES } from './integrations/index.js';
import { MODEL_RECORD_TABLES, MODEL_TABLES } from './models/index.js';
import { STORAGE_TABLES, type Tables } from './platform/index.js';

/** Every feature's tables. */
export const TABLES: Tables = {
  ...STORAGE_TABLES,
  ...AUTH_TABLES,
  ...AUDIT_TABLES,
  ...CREDENTIAL_TABLES,
  ...REGISTRY_TABLES,
  ...METRICS_TABLES,
  ...TASK_TABLES,
  ...BUDGET_TABLES,
  ...GATE_TABLES,
  ...STEP_TABLES,
  ...PROGRAM_TABLES,
  ...GRAPH_TABLES,
  ...EVENT_TABLES,
  ...ARTIFACT_TABLES,
  ...SCHEDULE_TABLES,
  ...MODEL_TABLES,
  ...MODEL_RECORD_TABLES,
  ...KUBERNETES_TABLES,
  ...MEMORY_TABLES,
  ...CHANNEL_TABLES,
  ...BOARD_TABLES,
  ...CLAIM_TABLES,
  ...ROOM_TABLES,
  ...WEBHOOK_TABLES,
  ...PRIVACY_TABLES,
  ...SECRET_TABLES,
};
