import { z } from 'zod';
import { nameSchema, plainText } from './values.js';

export const LOAD_FAULT_LIMITS = { faults: 100, agents: 50, chars: 500 };

/** Why one of a worker's files, or one agent in it, did not load. */
export const loadFaultSchema = z.object({
  /** As in the worker's log: the file, the line and the cause. */
  message: plainText(LOAD_FAULT_LIMITS.chars),
  /** The agents that the file seems to define. The message is shown only to those who ask for one of them. */
  agents: z.array(nameSchema).max(LOAD_FAULT_LIMITS.agents),
});
export type LoadFault = z.output<typeof loadFaultSchema>;
