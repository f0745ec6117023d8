import { z } from 'zod';
import { submitSchema } from './tasks.js';
import { duration, tenantSchema, timeSchema } from './values.js';

const overlapSchema = z.enum(['skip', 'queue', 'allow']);
const catchUpSchema = z.enum(['none', 'one', 'all']);

export const scheduleRequestSchema = z
  .strictObject({
    cron: z
      .string()
      .trim()
      .min(1)
      .max(200)
      .optional()
      .meta({ description: 'Five fields, or six with seconds first' }),
    timezone: z.string().max(100).default('UTC'),
    every: duration(1000).optional(),
    task: submitSchema,
    overlap: overlapSchema.default('allow').meta({ description: 'When the last task has not ended' }),
    catchUp: catchUpSchema.default('one').meta({ description: 'For ticks that passed during an outage' }),
    tenant: tenantSchema.optional(),
  })
  .refine(({ cron, every }) => !cron !== !every, 'give either "cron" or "every"')
  .meta({ id: 'ScheduleRequest' });
export type ScheduleRequest = z.input<typeof scheduleRequestSchema>;
export type ScheduleDefinition = z.output<typeof scheduleRequestSchema>;

export const scheduleSchema = z
  .object({
    name: z.string(),
    tenant: z.string(),
    cron: z.string().nullable(),
    timezone: z.string(),
    every: z.number().nullable(),
    task: z.looseObject({
      agent: z.string().optional(),
      needs: z.array(z.string()).optional(),
      goal: z.string().optional(),
    }),
    overlap: overlapSchema,
    catchUp: catchUpSchema,
    next: z.array(timeSchema).meta({ description: 'The next five ticks' }),
    lastTaskId: z.string().nullable(),
    lastError: z.string().nullable().meta({ description: "Why the last tick's task was refused" }),
  })
  .meta({ id: 'Schedule' });
export type Schedule = z.output<typeof scheduleSchema>;
