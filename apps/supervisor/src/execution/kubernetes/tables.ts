import type { Tables } from '../../platform/index.js';
import { LaunchRow } from './launch.entity.js';

export const KUBERNETES_TABLES: Tables = {
  launches: {
    task: { keptBecause: 'The launcher needs it to delete the Job, and then deletes it too.' },
    subject: null,
    encrypted: null,
    entity: LaunchRow,
  },
};
