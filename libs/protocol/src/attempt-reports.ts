// What an SDK that keeps its own journal sends and gets at `/v1/attempt`, in place of a worker's frames.
import { z } from 'zod';
import { REPLAY_RULES } from './assignments.js';
import { currentAttemptSchema } from './attempts.js';
import { agentMessageSchema, outcomeSchema } from './frames.js';
import { LIMITS } from './limits.js';
import { HANDLERS, STEP_KINDS, STEP_OUTCOMES } from './states.js';

const countSchema = z.int32().min(0);
const jsonTextSchema = z.string().meta({ description: 'JSON text' });

const stepRecordSchema = z
  .object({
    name: z.string(),
    kind: z.enum(STEP_KINDS),
    position: z.int().nullable(),
    outcome: z.enum(STEP_OUTCOMES).optional(),
    askedAfter: z.int().optional(),
    rule: z.enum(REPLAY_RULES).optional(),
    beganAfterMs: z.number().optional(),
    result: jsonTextSchema.optional(),
    isPaged: z.literal(true).optional(),
  })
  .meta({ id: 'StepRecord' });

const taskRecordSchema = z.object({
  task: currentAttemptSchema.shape.task.extend({ handler: z.enum(HANDLERS) }),
  input: jsonTextSchema,
  inputs: z.array(z.object({ name: z.string(), output: jsonTextSchema })).optional(),
  steps: z.array(stepRecordSchema).optional(),
  stepsSeen: z.int().optional(),
  keySeed: z.string().optional(),
  past: z
    .object({
      code: z.enum(['same', 'changed', 'unknown']),
      wasInterrupted: z.boolean(),
      hasPlainKeys: z.boolean(),
      retried: z.array(z.string()),
      substitutes: z.int().optional(),
      undoable: z.array(z.object({ name: z.string(), hasChildren: z.boolean() })),
      undone: z.array(z.tuple([z.string(), z.int()])),
    })
    .optional(),
});

export const attemptRecordSchema = taskRecordSchema
  .extend({
    origin: taskRecordSchema.optional().meta({ description: 'The task that this one undoes' }),
    timeoutMs: z.number(),
    traceparent: z.string(),
    position: z.int().meta({ description: 'The first `after` to report with' }),
  })
  .meta({ id: 'AttemptRecord' });
export type AttemptRecord = z.output<typeof attemptRecordSchema>;

/** The end of an attempt's text, while more text could make a credential's value of it. */
const heldTextSchema = z
  .object({
    /** Of the attempt's text events. */
    count: countSchema,
    pieces: z
      .array(z.object({ index: countSchema, text: z.string(), isRest: z.literal(true).optional() }))
      .max(4 * LIMITS.credentialChars),
    /** Such an end that had to be stored all the same. */
    sent: z.string(),
    /** What those two were when that last happened, for a reset that goes back there. */
    flushed: z.object({ count: countSchema, sent: z.string() }).optional(),
  })
  .meta({ id: 'HeldText', description: 'Send back the one that came with the last messages, unchanged' });
export type HeldText = z.output<typeof heldTextSchema>;

export const attemptReportsSchema = z
  .strictObject({
    messages: z.array(agentMessageSchema).max(LIMITS.pageItems).default([]),
    sent: countSchema.default(0).meta({ description: 'How many messages came before these in the attempt' }),
    held: heldTextSchema.optional(),
    after: countSchema.meta({ description: 'The position of the last step that the program has been given' }),
  })
  .meta({ id: 'AttemptReports' });
export type AttemptReports = z.output<typeof attemptReportsSchema>;

export const reportsAnswerSchema = z
  .object({
    steps: z.array(stepRecordSchema).meta({
      description: 'Those that ended after `after`, in order, and then one with no position for each `begin`',
    }),
    held: heldTextSchema.optional(),
  })
  .meta({ id: 'ReportsAnswer' });
export type ReportsAnswer = z.output<typeof reportsAnswerSchema>;

export const attemptEndingSchema = z
  .strictObject({
    outcome: outcomeSchema,
    held: heldTextSchema.optional(),
    lingers: z.boolean().default(false).meta({
      description: "A step's function is still running, so a retry or an undo waits for the program's exit",
    }),
  })
  .meta({ id: 'AttemptEnding' });
export type AttemptEnding = z.output<typeof attemptEndingSchema>;
