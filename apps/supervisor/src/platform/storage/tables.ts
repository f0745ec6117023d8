import type { Tables } from './table.js';

export const STORAGE_TABLES: Tables = {
  installation: { task: null, subject: null, encrypted: null },
  migrations: { task: null, subject: null, encrypted: null },
};
