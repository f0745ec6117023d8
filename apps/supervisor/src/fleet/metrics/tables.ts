import type { Tables } from '../../platform/index.js';

export const METRICS_TABLES: Tables = {
  tallies: { task: null, subject: null, encrypted: null, functions: ['settle_calls'] },
  activity: { task: null, subject: null, encrypted: null },
};
