import type { Tables } from '../../platform/index.js';
import { ENCRYPTED_EVENT } from '../tasks/store/index.js';
import { EventExport } from './event-export.js';

export const EVENT_TABLES: Tables = {
  events: {
    task: { deleted: 'in batches', by: 'root_id', key: ['root_id', 'seq'], exportedBy: EventExport },
    subject: null,
    encrypted: { data: ENCRYPTED_EVENT },
  },
};
