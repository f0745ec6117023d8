import { z } from 'zod';
import { modelUsageSchema } from './budgets.js';
import { eventCursorSchema, type TaskEvent } from './events.js';
import { TASK_STATES } from './states.js';
import { stepSchema } from './steps.js';
import { tenantSchema, timeSchema } from './values.js';

export const cursorQuerySchema = z.strictObject({
  tenant: tenantSchema.optional(),
  cursor: eventCursorSchema.optional().meta({ description: 'The `cursor` of the answer before' }),
});
export type CursorQuery = z.output<typeof cursorQuerySchema>;

/** The fields of a response that lists what has happened since a cursor. */
const sinceShape = {
  cursor: z.string().meta({ description: 'Ask with this for what happens next' }),
  more: z.boolean().meta({ description: 'Whether more may have happened already' }),
};

/** The events that change a task's state. `started` makes it `running`, and `retrying` makes it `queued`. */
export const MOVE_EVENTS = [
  'queued',
  'started',
  'waiting',
  'retrying',
  'succeeded',
  'failed',
  'cancelled',
] as const;
export type MoveEvent = (typeof MOVE_EVENTS)[number];

const timelineStepSchema = stepSchema.omit({ output: true, error: true }).extend({
  call: modelUsageSchema.extend({ model: z.string() }).optional().meta({ description: 'For a model call' }),
});
export type TimelineStep = z.output<typeof timelineStepSchema>;

const timelineTaskSchema = z.object({
  id: z.string(),
  parentId: z.string().nullable(),
  agent: z.string(),
  state: z.enum(TASK_STATES),
  step: z.string().nullable().meta({ description: "Its parent's step that made it" }),
  index: z.int().nullable().meta({ description: "Its place among that step's children" }),
  node: z.string().optional().meta({ description: 'Its name in a graph' }),
  after: z.array(z.string()).optional().meta({ description: 'The ids of the nodes that it comes after' }),
  usage: modelUsageSchema.optional().meta({ description: 'With its descendants; left out if there is none' }),
  moves: z
    .array(z.object({ type: z.enum(MOVE_EVENTS), at: timeSchema }))
    .meta({ description: 'Since the cursor' }),
  steps: z.array(timelineStepSchema).meta({ description: 'Those that are open, or ended since the cursor' }),
});
export type TimelineTask = z.output<typeof timelineTaskSchema>;

export const timelineSchema = z
  .object({
    tasks: z
      .array(timelineTaskSchema)
      .meta({ description: 'Those with events since the cursor, parents first' }),
    ...sinceShape,
    now: timeSchema.meta({ description: "The database's clock" }),
    traceUrl: z.string().nullable().meta({ description: 'From GODMODE_TRACE_URL' }),
  })
  .meta({ id: 'Timeline' });
export type Timeline = z.output<typeof timelineSchema>;

const logEventSchema = z.object({
  id: z.string(),
  type: z.enum(['log', 'text', 'reset', 'progress']),
  taskId: z.string(),
  attempt: z.int(),
  at: timeSchema,
  data: z.looseObject({}),
});
export type LogEvent = Extract<TaskEvent, { type: z.output<typeof logEventSchema>['type'] }>;

export const logsSchema = z.object({ items: z.array(logEventSchema), ...sinceShape }).meta({ id: 'Logs' });
export type Logs = Omit<z.output<typeof logsSchema>, 'items'> & { items: LogEvent[] };
