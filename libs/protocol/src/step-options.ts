import { z } from 'zod';
import { retrySchema, timeoutSchema } from './values.js';

/** The options of `ctx.step` that are data. */
export const stepOptionsSchema = z.object({
  retry: retrySchema.optional(),
  timeout: timeoutSchema.optional(),
});
