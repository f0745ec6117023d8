import type { Tables } from '../../platform/index.js';

export const CLAIM_TABLES: Tables = {
  claims: { task: { deleted: 'with task', by: 'task_id' }, subject: null, encrypted: null },
};
