import { z } from 'zod';
import type { Mode } from './states.js';
import type { TaskError } from './tasks.js';
import { tenantSchema } from './values.js';

/** The `data` of each type of event. */
export interface EventData {
  queued: Record<string, never>;
  started: { workerId: string; mode: Mode };
  retrying: { error: TaskError; delay: number };
  succeeded: { output: unknown };
  failed: { error: TaskError };
  cancelled: { error: TaskError };
  log: { message: string; fields?: Record<string, unknown> };
  progress: { fraction: number; note?: string };
  text: { text: string };
  /** A new attempt began, so the text so far is void. */
  reset: Record<string, never>;
}
export type EventType = keyof EventData;

export type TaskEvent = {
  [Type in EventType]: {
    /** The cursor to resume from. */
    id: string;
    type: Type;
    taskId: string;
    attempt: number;
    at: string;
    data: EventData[Type];
  };
}[EventType];

export const eventCursorSchema = z
  .string()
  .regex(/^\d{1,9}$/, 'must be the id of an event')
  .transform(Number);

export const eventQuerySchema = z.strictObject({
  tenant: tenantSchema.optional(),
  cursor: eventCursorSchema.optional().meta({ description: 'The id of the last event received' }),
  follow: z.stringbool().default(true).meta({ description: 'false ends the stream at the present' }),
});
export type EventQuery = z.output<typeof eventQuerySchema>;
