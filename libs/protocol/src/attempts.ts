// What a program sends and gets at `/v1/attempt`, with its attempt's token.
import { z } from 'zod';
import { LIMITS } from './limits.js';
import { MODES, STEP_KINDS, STEP_OUTCOMES, WAIT_KINDS } from './states.js';
import { stepNameSchema } from './steps.js';

const fieldsSchema = z.record(z.string(), z.unknown());

const seenSchema = z.int32().min(0).optional().meta({
  description: 'The program has taken the steps up to this position from `GET /v1/attempt`, without asking',
});

const hasOne = (...values: unknown[]) => values.filter((value) => value !== undefined).length === 1;

export const attemptStepSchema = z
  .object({
    name: z.string(),
    kind: z.enum(STEP_KINDS),
    state: z.enum(['waiting', ...STEP_OUTCOMES]),
    position: z.int().nullable().meta({ description: "Rises in the order in which the task's steps ended" }),
    result: z.unknown(),
    error: z.looseObject({ message: z.string() }).nullable(),
    paged: z.literal(true).optional().meta({
      description: 'A map whose result is too large to show. Read `/v1/tasks/:id/steps/:name/results`',
    }),
  })
  .meta({ id: 'AttemptStep' });
export type AttemptStep = z.output<typeof attemptStepSchema>;

export const currentAttemptSchema = z
  .object({
    task: z.object({
      id: z.string(),
      attempt: z.int(),
      agent: z.string(),
      mode: z.enum(MODES),
      tenant: z.string(),
      labels: z.record(z.string(), z.string()),
      rootId: z.string(),
      parentId: z.string().nullable(),
      traceId: z.string(),
      thread: z.string().optional(),
      subject: z.string().optional(),
    }),
    input: z.unknown(),
    inputs: fieldsSchema.optional().meta({ description: 'In a graph, the outputs of `after`' }),
    steps: z.array(attemptStepSchema).meta({ description: 'Those that have ended come first, in order' }),
    undoing: z
      .boolean()
      .meta({ description: 'The attempt is to undo the task that the other fields describe' }),
  })
  .meta({ id: 'CurrentAttempt' });
export type CurrentAttempt = z.output<typeof currentAttemptSchema>;

export const beginStepSchema = z
  .strictObject({
    undo: z.boolean().optional().meta({ description: 'The program can undo this step' }),
    seen: seenSchema,
  })
  .meta({ id: 'BeginStepRequest' });
export type BeginStep = z.output<typeof beginStepSchema>;

export const begunStepSchema = z.object({ idempotencyKey: z.string() }).meta({ id: 'BegunStep' });
export type BegunStep = z.output<typeof begunStepSchema>;

const stepErrorSchema = z.strictObject({
  message: z.string(),
  code: z.union([z.string().max(LIMITS.nameChars), z.number()]).optional(),
  retryable: z.boolean().optional(),
});

export const stepEndSchema = z
  .strictObject({
    result: z.unknown().optional(),
    error: z.union([z.string(), stepErrorSchema], 'must be text, or {message, code, retryable}').optional(),
  })
  .refine(({ result, error }) => hasOne(result, error), 'Send either `result` or `error`.')
  .meta({ id: 'StepEnd' });
export type StepEnd = z.output<typeof stepEndSchema>;

export const waitRequestSchema = z
  .strictObject({
    kind: z.enum(WAIT_KINDS).exclude(['undo', 'mark']),
    request: fieldsSchema.optional().meta({ description: 'Its fields depend on the kind' }),
    seen: seenSchema,
  })
  .meta({ id: 'WaitRequest' });
export type WaitRequest = z.output<typeof waitRequestSchema>;

export const stepToUndoSchema = z
  .object({
    name: z.string(),
    result: z.unknown().meta({ description: 'Left out if the step failed or was cut off' }),
    stepKey: z.string().meta({ description: 'The idempotency key that the step had' }),
    idempotencyKey: z.string(),
  })
  .meta({ id: 'StepToUndo' });
export type StepToUndo = z.output<typeof stepToUndoSchema>;

const attemptEventSchema = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('log'),
    message: z.string(),
    fields: fieldsSchema
      .refine((fields) => JSON.stringify(fields).length <= LIMITS.messageChars, 'are too large')
      .optional(),
  }),
  z.strictObject({
    type: z.literal('progress'),
    fraction: z.number().min(0).max(1),
    note: z.string().optional(),
  }),
  z.strictObject({ type: z.literal('text'), text: z.string() }),
]);
export type AttemptEvent = z.output<typeof attemptEventSchema>;

export const attemptEventsSchema = z
  .preprocess((body) => [body].flat(), z.array(attemptEventSchema).max(LIMITS.pageItems))
  .meta({ id: 'AttemptEvents', description: 'A list of events, or one alone' });

export const attemptResultSchema = z
  .strictObject({
    output: z.unknown().optional(),
    error: z
      .union([z.string(), z.looseObject({ message: z.string() })], 'must be text, or {"message": text}')
      .optional(),
    retryable: z.boolean().default(true),
    step: stepNameSchema.optional().meta({ description: 'The step whose failure is the cause of `error`' }),
    parked: z.literal(true).optional().meta({ description: 'Run the program again when a wait has ended' }),
    continueWith: z.unknown().optional().meta({ description: "The input of the task's successor" }),
    seen: seenSchema,
  })
  .refine(
    ({ output, error, parked, continueWith }) => hasOne(output, error, parked, continueWith),
    'Send either `output` or `error`, or else `parked` or `continueWith`.',
  )
  .refine(({ step, error }) => step === undefined || error !== undefined, '`step` goes with `error`.')
  .meta({ id: 'AttemptResult' });
export type AttemptResult = z.output<typeof attemptResultSchema>;
