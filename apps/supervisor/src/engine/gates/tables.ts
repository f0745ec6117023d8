import type { Tables } from '../../platform/index.js';

export const GATE_TABLES: Tables = {
  gate_entries: {
    task: {
      keptBecause:
        'A task leaves its gates when it ends, but its start counts against a rate until the period is over.',
    },
    subject: null,
    encrypted: null,
  },
  gate_checks: { task: null, subject: null, encrypted: null },
};
