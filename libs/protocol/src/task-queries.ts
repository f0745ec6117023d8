// What lists and bulk calls select tasks by.
import { z } from 'zod';
import { subjectSchema } from './memories.js';
import { TASK_STATES } from './states.js';
import { gateNameSchema } from './tasks.js';
import { idSchema, nameSchema, pageQueryShape, plainText, tenantSchema } from './values.js';

/** A query parameter that may be given more than once. */
function repeatable<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value) => [value].flat(), z.array(item));
}

export const tenantQuerySchema = z.strictObject({ tenant: tenantSchema.optional() });
export type TenantQuery = z.output<typeof tenantQuerySchema>;

const momentSchema = z.iso.datetime({ offset: true, error: 'must be a time, such as 2027-01-31T09:00:00Z' });

const flagSchema = z.literal([true, 'true'], 'must be true, or be left out');

const filterSchema = z.strictObject({
  tenant: tenantSchema.optional(),
  state: repeatable(z.enum(TASK_STATES)).optional(),
  agent: nameSchema.optional(),
  rootId: idSchema.optional(),
  parentId: idSchema.optional(),
  roots: flagSchema.optional().meta({ description: 'Only tasks that have no parent' }),
  label: repeatable(plainText(320).regex(/^[^=:]+[=:]/, 'must be NAME=VALUE'))
    .optional()
    .meta({ description: 'NAME=VALUE; repeat it to require several' }),
  subject: subjectSchema.optional(),
  thread: gateNameSchema.optional(),
  version: z
    .preprocess((value) => (typeof value === 'string' ? Number(value) : value), z.int32().min(1))
    .optional()
    .meta({ description: 'Only tasks that are bound to this version of their agent, or ended on it' }),
  diverged: flagSchema.optional().meta({ description: 'Only tasks that wait with the reason `diverged`' }),
  createdAfter: momentSchema.optional(),
  createdBefore: momentSchema.optional(),
  finishedAfter: momentSchema.optional(),
});
export type Filter = z.output<typeof filterSchema>;

export const taskListQuerySchema = filterSchema.extend({
  ...pageQueryShape,
  cursor: idSchema.optional(),
  payloads: z.stringbool().default(true).meta({ description: 'false leaves out `input` and `output`' }),
});
export type TaskListQuery = z.output<typeof taskListQuerySchema>;

const selectsSomething = (filter: Filter) => Object.values(filter).flat().length > 0;

export const bulkSchema = z
  .strictObject({
    filter: filterSchema.refine(selectsSomething, 'must not be empty'),
    dryRun: z.boolean().optional().meta({ description: 'Only count the tasks' }),
  })
  .meta({ id: 'BulkRequest' });
export type BulkRequest = z.output<typeof bulkSchema>;

export const attemptListQuerySchema = z.strictObject({
  ...pageQueryShape,
  cursor: z.coerce.number<number>().pipe(z.int32().min(0)).optional(),
  tenant: tenantSchema.optional(),
});
export type AttemptListQuery = z.output<typeof attemptListQuerySchema>;
