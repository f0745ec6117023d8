// Agents that run as Kubernetes Jobs.
import { z } from 'zod';
import { manifestSchema } from './agents.js';
import { nameSchema, plainText } from './values.js';

export const imageSchema = z
  .string()
  .regex(/^[A-Za-z0-9][\w.:/@+-]{0,511}$/, 'must be an image, such as registry.example.com/team/agent:1.2');

export const secretNameSchema = z
  .string()
  .regex(/^[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?$/, 'must be the name of a Kubernetes Secret');

export const containerSchema = z.strictObject({
  image: imageSchema,
  command: z
    .array(plainText(16_384))
    .min(1)
    .max(100)
    .optional()
    .meta({ description: 'Replaces the entrypoint' }),
  secret: secretNameSchema
    .optional()
    .meta({ description: 'The Secret that holds the values of `sandbox.env`' }),
});

export type Container = z.output<typeof containerSchema>;

const jobSchema = containerSchema.extend({
  /** A pool's own image runs God Mode, which takes its attempt over the worker socket. Any other uses REST. */
  kind: z.enum(['pool', 'image']),
});

/** An agent as the registry has it. Only an admin may register one that has a `job`. */
export const registrationSchema = manifestSchema.extend({
  pool: nameSchema.optional(),
  job: jobSchema.optional(),
});
export type Registration = z.output<typeof registrationSchema>;
export type JobAgent = Registration & { job: z.output<typeof jobSchema> };

export const isJobAgent = (agent: Registration): agent is JobAgent => agent.job !== undefined;

export const imageAgentSchema = manifestSchema
  .omit({ overflow: true, healthEvery: true, handlers: true, guards: true, persona: true })
  .extend({
    ...containerSchema.shape,
    name: nameSchema.optional(),
    mode: z.literal('dynamic', 'an image gets a Job for each attempt, so it is always dynamic').optional(),
    sandbox: manifestSchema.shape.sandbox.unwrap().omit({ files: true }).default({}),
  })
  .meta({ id: 'ImageAgent' });
export type ImageAgent = z.output<typeof imageAgentSchema>;
export type ImageAgentInput = z.input<typeof imageAgentSchema>;
