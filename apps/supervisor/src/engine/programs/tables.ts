import type { Tables } from '../../platform/index.js';

export const PROGRAM_TABLES: Tables = {
  program_steps: {
    task: { deleted: 'with task', by: 'task_id', contents: 'deleted' },
    subject: null,
    encrypted: null,
  },
  program_attempts: { task: { deleted: 'with task', by: 'task_id' }, subject: null, encrypted: null },
};
