import { z } from 'zod';

/** What a model call would have reserved, and the budget that had no room for it. */
export const shortfallSchema = z.strictObject({
  budget: z.string().max(300),
  nanoUsd: z.number().min(0),
  tokens: z.number().min(0),
});
export type Shortfall = z.output<typeof shortfallSchema>;
