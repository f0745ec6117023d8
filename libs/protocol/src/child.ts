// The messages between a worker and its hosts and runners, over their pipes.
import { z } from 'zod';
import type { Assignment, StepRecord } from './assignments.js';
import { agentMessageSchema, outcomeSchema, usageSchema } from './frames.js';
import { LIMITS } from './limits.js';

export interface LoadRequest {
  /** The path of the agent file: compiled, unless it is Python. */
  bundle: string;
  /** For Python: the folder whose modules the file may import, besides its own. */
  project?: string;
  tracing: boolean;
  /** For the client that `start` is given. A sandboxed runner gets no key. */
  url: string;
  key?: string;
  /** Whether the answer should describe the definitions. */
  describe?: boolean;
}

export type ToChild =
  | ({ type: 'load'; timeoutMs: number } & LoadRequest)
  /** Makes the child a host for these agents. A child that is told to run without this is a runner. */
  | { type: 'start'; agents: { name: string; healthEvery: number }[] }
  | { type: 'run'; assignment: Assignment }
  | { type: 'step'; key: string; step: StepRecord }
  | { type: 'abort'; key: string; why: string }
  /** Answers the child's oldest `credential`. */
  | { type: 'credential noted' }
  | { type: 'stop' };

/** A definition as found in a file, before it is checked. */
export const descriptionSchema = z.object({
  fields: z.record(z.string(), z.unknown()),
  /** What is wrong with the parts that are code. */
  problems: z.array(z.string()),
  /** Where it begins, if its language can tell. */
  line: z.int().optional(),
});
export type Description = z.output<typeof descriptionSchema>;

/** What a Python process has loaded. */
const pythonProcessSchema = z.object({
  executable: z.string(),
  /** The folders of its library and its packages. */
  installation: z.array(z.string()),
  /** The files of the user's own modules. */
  modules: z.array(z.string()),
});
export type PythonProcess = z.output<typeof pythonProcessSchema>;

// Agent code can write to the channel too, so the worker checks all that comes from it.
export const fromChildSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('loaded'),
    descriptions: z.array(descriptionSchema),
    python: pythonProcessSchema.optional(),
  }),
  z.object({
    type: z.literal('unloadable'),
    message: z.string(),
    stack: z.string().optional(),
    place: z.object({ file: z.string(), line: z.int() }).optional(),
  }),
  z.object({ type: z.literal('health'), agent: z.string(), problem: z.string().nullable() }),
  /** The host asks to be restarted, or says why it is about to die, and whether an attempt has failed for it. */
  z.object({ type: z.literal('broken'), why: z.string(), isBlamed: z.boolean().optional() }),
  /** A host is about to call the handler. */
  z.object({ type: z.literal('began'), key: z.string() }),
  z.object({ type: z.literal('message'), key: z.string(), message: agentMessageSchema }),
  z.object({
    type: z.literal('end'),
    key: z.string(),
    outcome: outcomeSchema,
    usage: usageSchema.optional(),
    /** Some of its steps are still running, and `stopped` follows once they have ended. */
    lingers: z.boolean().optional(),
  }),
  z.object({ type: z.literal('stopped'), key: z.string() }),
  /** A host asks for a successor. It takes no more attempts, and says `broken` once those it has have ended. */
  z.object({ type: z.literal('retiring'), why: z.string() }),
  z.object({
    type: z.literal('print'),
    level: z.enum(['info', 'warn', 'error']),
    text: z.string(),
    task: z.object({ taskId: z.string(), traceId: z.string() }).optional(),
  }),
  /** An attempt has read this value, which must stay out of the worker's log and spans. */
  z.object({
    type: z.literal('credential'),
    value: z.string().max(LIMITS.credentialChars),
    /** The attempt, from a child that leaves it to the worker to keep the value out of its reports too. */
    key: z.string().optional(),
  }),
  z.object({ type: z.literal('span'), span: z.looseObject({}) }),
]);
export type FromChild = z.output<typeof fromChildSchema>;
