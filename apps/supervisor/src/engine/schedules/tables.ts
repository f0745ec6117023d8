import type { Tables } from '../../platform/index.js';
import { ENCRYPTED_SCHEDULE } from './schedule-store.js';
import { ScheduleRow } from './schedule.entity.js';
import { SubjectSchedules } from './subject-schedules.js';

export const SCHEDULE_TABLES: Tables = {
  schedules: {
    task: { keptBecause: 'A schedule holds only the id of its last task.' },
    subject: { handledBy: SubjectSchedules },
    encrypted: { definition: ENCRYPTED_SCHEDULE },
    entity: ScheduleRow,
  },
};
