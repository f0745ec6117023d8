import type { Tables } from '../../platform/index.js';

export const GRAPH_TABLES: Tables = {
  edges: { task: { deleted: 'with task', by: 'task_id' }, subject: null, encrypted: null },
};
