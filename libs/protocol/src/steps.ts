import { z } from 'zod';
import { LIMITS } from './limits.js';
import { shortfallSchema } from './budgets.js';
import { STEP_KINDS, STEP_OUTCOMES } from './states.js';
import { bulkSchema } from './task-queries.js';
import { submitSchema, taskErrorSchema } from './tasks.js';
import { duration, idSchema, pageQueryShape, plainText, tenantSchema, timeSchema } from './values.js';

export const stepNameSchema = plainText(LIMITS.nameChars).min(1);

const childrenSchema = z.strictObject({
  tasks: z.array(submitSchema).max(LIMITS.mapTasks),
  concurrency: z.int().min(1).max(LIMITS.gateSize).optional(),
});

const valueSchema = z.record(z.string(), z.unknown(), 'must be a zod schema or a JSON Schema');

/** What a handler asks for when it opens each kind of wait. */
export const WAIT_SCHEMAS = {
  sleep: z.strictObject({ duration: duration() }),
  signal: z.strictObject({ timeout: duration().optional(), schema: valueSchema.optional() }),
  approval: z.strictObject({
    summary: z.string().max(LIMITS.messageChars).default(''),
    data: z.unknown().default(null),
    schema: valueSchema.optional(),
    timeout: duration().optional(),
  }),
  budget: shortfallSchema,
  patch: z.strictObject({ applies: z.boolean() }),
  mark: z.strictObject({ value: z.json() }),
  call: childrenSchema,
  map: childrenSchema.extend({ outputs: z.boolean().optional() }),
  detach: childrenSchema,
};

const erasedSchema = z
  .literal(true)
  .optional()
  .meta({ description: "Its result was erased with a subject's data" });

export const stepSchema = z
  .object({
    name: z.string(),
    kind: z.enum(STEP_KINDS),
    state: z.enum(['waiting', ...STEP_OUTCOMES]),
    attempt: z.int().meta({ description: 'The attempt that began it; 0 if a fork brought it along' }),
    output: z.unknown(),
    paged: z
      .literal(true)
      .optional()
      .meta({ description: 'A map whose output is too large to show here. Read its `/results`' }),
    erased: erasedSchema,
    error: z.looseObject({ message: z.string() }).nullable(),
    startedAt: timeSchema,
    finishedAt: timeSchema.nullable(),
  })
  .meta({ id: 'Step' });
export type Step = z.output<typeof stepSchema>;

export const mapResultSchema = z
  .object({
    id: z.string(),
    state: z.enum(['succeeded', 'failed', 'cancelled']),
    output: z.unknown().optional(),
    error: taskErrorSchema.nullable().optional(),
    erased: erasedSchema,
  })
  .meta({ id: 'MapResult', description: 'With `outputs: false`, only `id` and `state`' });
export type MapResult = z.output<typeof mapResultSchema>;

export const nameListQuerySchema = z.strictObject({
  ...pageQueryShape,
  cursor: stepNameSchema.optional(),
  tenant: tenantSchema.optional(),
});
export type ListQuery = z.output<typeof nameListQuerySchema>;

export const idListQuerySchema = nameListQuerySchema.extend({ cursor: idSchema.optional() });

export const mapResultsQuerySchema = nameListQuerySchema.extend({
  cursor: z.coerce.number<number>().int().min(0).max(LIMITS.mapTasks).optional(),
});
export type MapResultsQuery = z.output<typeof mapResultsQuerySchema>;

export const approvalSchema = z
  .object({
    id: z.string(),
    taskId: z.string(),
    rootId: z.string(),
    agent: z.string(),
    name: z.string(),
    summary: z.string(),
    data: z.unknown(),
    schema: valueSchema.optional().meta({ description: 'The JSON Schema that approved data must fit' }),
    createdAt: timeSchema,
    expiresAt: timeSchema.nullable(),
  })
  .meta({ id: 'Approval' });
export type Approval = z.output<typeof approvalSchema>;

export const decisionSchema = z
  .strictObject({
    approved: z.boolean(),
    comment: z.string().max(LIMITS.messageChars).optional(),
    data: z.unknown().optional().meta({ description: 'Replaces the data that the agent proposed' }),
  })
  .meta({ id: 'Decision' });
export type Decision = z.output<typeof decisionSchema>;

export const forkSchema = z
  .strictObject({
    fromStep: stepNameSchema.optional().meta({ description: 'Left out: from the start' }),
    input: z.unknown().optional(),
  })
  .meta({ id: 'ForkRequest' });
export type ForkRequest = z.output<typeof forkSchema>;

const resumeShape = {
  version: z.int32().min(1).optional().meta({
    description: 'The version to go on under. Left out: its own, or the newest if no worker runs that',
  }),
  skip: z
    .array(stepNameSchema)
    .max(LIMITS.pageItems)
    .optional()
    .meta({ description: 'Recorded steps that the handler need not ask for' }),
};

export const resumeSchema = z.strictObject(resumeShape).meta({ id: 'ResumeRequest' });
export type ResumeRequest = z.output<typeof resumeSchema>;

export const bulkResumeSchema = bulkSchema.extend(resumeShape).meta({ id: 'BulkResumeRequest' });
export type BulkResumeRequest = z.output<typeof bulkResumeSchema>;

export const artifactSchema = z
  .object({ name: z.string(), size: z.int(), contentType: z.string(), createdAt: timeSchema })
  .meta({ id: 'Artifact' });
export type Artifact = z.output<typeof artifactSchema>;
