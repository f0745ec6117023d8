import type { Tables } from '../../platform/index.js';

export const PRIVACY_TABLES: Tables = {
  doomed_trees: {
    task: { keptBecause: 'It marks a tree whose deletion has begun, and goes last.' },
    subject: null,
    encrypted: null,
  },
};
