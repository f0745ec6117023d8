import type { Tables } from '../../platform/index.js';
import { AuditRow } from './audit.entity.js';

export const AUDIT_TABLES: Tables = {
  audit: {
    task: { keptBecause: "The log is append-only. It holds a task's id, and no payload." },
    subject: { keptBecause: 'It names a subject only by a keyed hash.' },
    encrypted: null,
    entity: AuditRow,
  },
};
