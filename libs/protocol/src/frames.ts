// The frames between a worker and a supervisor, over their WebSocket. Each message is a JSON array of frames. Inputs
// and outputs travel as JSON text, so that nothing on the way parses or alters them.
import { z } from 'zod';
import { isTooDeep } from '#util/json';
import { shorten } from '#util/text';
import { conditionSchema } from './agents.js';
import type { Assignment, NodeInput, StepRecord } from './assignments.js';
import type { AttemptRef } from './attempt-key.js';
import { detailsOf } from './error-causes.js';
import { registrationSchema } from './images.js';
import { LIMITS } from './limits.js';
import { LOAD_FAULT_LIMITS, loadFaultSchema } from './load-faults.js';
import type { RedactionRules } from './privacy.js';
import { MODES, STEP_KINDS, WAIT_KINDS } from './states.js';
import { stepNameSchema } from './steps.js';
import { type TaskError, taskErrorSchema } from './tasks.js';
import { idSchema, nameSchema, plainText } from './values.js';

export const WORKER_SOCKET_PATH = '/v1/workers/socket';
export const PROTOCOL_VERSION = 2;
/** A worker of 0.1.0 speaks 1. It can finish the tasks that it, or another like it, began. */
const PROTOCOL_VERSIONS = [1, PROTOCOL_VERSION];

/** The close code by which a supervisor says that reconnecting will not help. */
export const CLOSE_REFUSED = 4000;

// Truncated, since a refusal would cost the worker its connection and every other attempt on it.
const lineSchema = z.string().overwrite((text) => shorten(text));

const positionSchema = z.int32().min(0);
const stepNamesSchema = z.array(stepNameSchema).max(2 * LIMITS.steps);

/** Where a replay left the path that its task first took. */
const divergenceSchema = z.object({
  step: stepNameSchema,
  // It is stored in the clear, where Postgres could keep neither.
  message: lineSchema.overwrite((text) => text.toWellFormed().replaceAll('\0', '')),
});
export type Divergence = z.output<typeof divergenceSchema>;

// Its causes are copied within their limits, for the same reason.
const errorSchema = z
  .looseObject({ code: taskErrorSchema.shape.code, message: lineSchema, stack: lineSchema.optional() })
  .transform(({ code, message, stack, ...rest }): TaskError => ({
    code,
    message,
    stack,
    ...detailsOf(rest, () => '', 'errorCode'),
  }));

/** What `ctx.continueWith` asks for. */
const successorSchema = z.object({ input: z.string().max(LIMITS.payloadBytes) });
export type Successor = z.output<typeof successorSchema>;

export const outcomeSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('succeeded'),
    output: z.string().max(LIMITS.payloadBytes),
    successor: successorSchema.optional(),
    /** The waits for a signal whose result the handler has not read. */
    unreadWaits: stepNamesSchema.optional(),
  }),
  z.object({
    kind: z.literal('failed'),
    error: errorSchema,
    retryable: z.boolean(),
    /** The steps that a retry should run again. */
    redo: stepNamesSchema.optional(),
    /** Those that have spent their own retries, and that only a manual retry runs again. */
    spent: stepNamesSchema.optional(),
    /** Those that began after the handler had seen one of these fail. */
    owed: stepNamesSchema.optional(),
    /** The step whose failure the handler acted on and then threw. No retry may run it again. */
    actedOn: stepNameSchema.optional(),
    /** The position of the last result that the handler was given. */
    given: positionSchema.optional(),
    /** Changed code threw before it had replayed the record. The task is stopped as diverged in place of failing. */
    divergence: divergenceSchema.optional(),
  }),
  divergenceSchema.extend({ kind: z.literal('diverged') }),
  // The handler can only wait. `seen` is the position of the last ended step that the attempt received.
  z.object({
    kind: z.literal('parked'),
    seen: positionSchema,
    waits: z.array(z.object({ name: stepNameSchema, kind: z.enum(STEP_KINDS) })).max(100),
  }),
  // The process died during the attempt, through no known fault of its own. `isBystander`: another attempt caused it.
  z.object({ kind: z.literal('lost'), message: lineSchema, isBystander: z.boolean().optional() }),
  // The attempt was handed back, as by a worker that is shutting down.
  z.object({ kind: z.literal('released'), message: lineSchema }),
]);
export type Outcome = z.output<typeof outcomeSchema>;

export type FailedOutcome = Extract<Outcome, { kind: 'failed' }>;

export const usageSchema = z.object({ cpuMs: z.number().min(0), memoryBytes: z.number().min(0) });
export type Usage = z.output<typeof usageSchema>;

// Checked but not copied, so that every key is kept as it is.
const fieldsSchema = z
  .unknown()
  .refine((value): value is object => typeof value === 'object' && value !== null && !isTooDeep(value))
  .meta({ type: 'object' });

/** An attempt's text events are counted from 0. */
const textIndexSchema = z.int32().min(0);

const agentEventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('log'), message: lineSchema, fields: fieldsSchema.optional() }),
  z.object({ type: z.literal('progress'), fraction: z.number().min(0).max(1), note: lineSchema.optional() }),
  // `copyOf` is set for text that is sent again after a reset, and names the event that first had it.
  z.object({
    type: z.literal('text'),
    text: z.string().max(LIMITS.payloadBytes),
    copyOf: textIndexSchema.optional(),
    /** The end of the event before it, which was held back. It has no index of its own. */
    isRest: z.literal(true).optional(),
  }),
  // Takes back that text event and all later ones.
  z.object({ type: z.literal('reset'), from: textIndexSchema }),
]);
export type AgentEvent = z.output<typeof agentEventSchema>;

/** A step whose function has run. Its result is JSON text, or empty for undefined. */
const stepDoneSchema = z.object({
  type: z.literal('step'),
  name: stepNameSchema,
  result: z.string().max(LIMITS.payloadBytes),
  failed: z.boolean(),
  ms: z.number().min(0).max(LIMITS.timeoutMs),
  /** Its result is a model's reply, where a credential's value can only be a coincidence. */
  isModelCall: z.boolean().optional(),
  askedAfter: positionSchema.optional(),
});
export type StepDone = z.output<typeof stepDoneSchema>;

/** Asks the supervisor to open a wait. The request is JSON text. */
const waitReportSchema = z.object({
  type: z.literal('wait'),
  name: stepNameSchema,
  kind: z.enum(WAIT_KINDS),
  request: z.string().max(LIMITS.mapBytes),
  askedAfter: positionSchema.optional(),
});
export type WaitReport = z.output<typeof waitReportSchema>;

/** A step with `undo` is about to run. The answer is its record, with no position. */
const beginReportSchema = z.object({ type: z.literal('begin'), name: stepNameSchema });

/** The handler has asked for a step that needs a new position. The answer is its record, in a new position. */
const repositionReportSchema = z.object({ type: z.literal('reposition'), name: stepNameSchema });

export type StepReport = Exclude<AgentMessage, AgentEvent>;

/** Every message that an attempt can send before it ends. */
export const agentMessageSchema = z.discriminatedUnion('type', [
  agentEventSchema,
  stepDoneSchema,
  waitReportSchema,
  beginReportSchema,
  repositionReportSchema,
]);
export type AgentMessage = z.output<typeof agentMessageSchema>;

const attemptRefShape = { taskId: idSchema, attempt: z.int32().min(1) };

const manifestsSchema = z.array(registrationSchema).max(LIMITS.workerAgents);

const statusShape = {
  faults: z.array(loadFaultSchema).max(LOAD_FAULT_LIMITS.faults).optional(),
  draining: z.boolean(),
  conditions: z
    .array(
      conditionSchema.extend({
        name: nameSchema,
        code: plainText(100).optional(),
        meanMs: z.number().nullable(),
      }),
    )
    .max(LIMITS.workerAgents),
};

const helloSchema = z.object({
  type: z.literal('hello'),
  protocol: z.literal(PROTOCOL_VERSIONS, 'the worker and the supervisor speak different protocol versions'),
  worker: z.object({ id: idSchema, name: plainText(255), pid: z.int32(), cluster: nameSchema.optional() }),
  /** What it still runs, or has an unacknowledged end for. */
  attempts: z
    .array(z.object({ ...attemptRefShape, agent: nameSchema, mode: z.enum(MODES) }))
    .max(LIMITS.workerAttempts),
  manifests: manifestsSchema,
  /** The worker takes no tasks. With an admin key, its manifests apply even while workers run a newer version. */
  registerOnly: z.boolean().optional(),
  ...statusShape,
});
export type Hello = z.output<typeof helloSchema>;

/** The heartbeat. It carries the manifests when they have changed. */
const statusSchema = z.object({
  type: z.literal('status'),
  manifests: manifestsSchema.optional(),
  ...statusShape,
});
export type Status = z.output<typeof statusSchema>;

// Reports are numbered, and are sent again until acknowledged.
const reportShape = { seq: z.int().min(1), ...attemptRefShape };
const messageReportSchema = z.object({
  type: z.literal('message'),
  ...reportShape,
  message: agentMessageSchema,
});
const endReportSchema = z.object({
  type: z.literal('end'),
  ...reportShape,
  outcome: outcomeSchema,
  usage: usageSchema.optional(),
  /** Some of its steps are still running. The end is reported again once they have stopped. */
  lingers: z.boolean().optional(),
  /** It ran a program, which asks for its steps over HTTP. So the supervisor checks the outcome against the record. */
  isProgram: z.boolean().optional(),
});
export type MessageReport = z.output<typeof messageReportSchema>;
export type EndReport = z.output<typeof endReportSchema>;
export type Report = MessageReport | EndReport;

export const workerFramesSchema = z.array(
  z.discriminatedUnion('type', [
    helloSchema,
    statusSchema,
    messageReportSchema,
    endReportSchema,
    z.object({ type: z.literal('goodbye') }),
  ]),
);
export type WorkerFrame = z.output<typeof workerFramesSchema>[number];

export type SupervisorFrame =
  | { type: 'welcome'; leaseMs: number; redaction: RedactionRules }
  | { type: 'renewed' }
  // For the worker's log.
  | { type: 'notice'; message: string }
  | { type: 'ack'; seq: number }
  // These two go ahead of their assignment, one at a time, so that no frame grows with a task's history.
  | { type: 'recorded'; step: StepRecord; ofOrigin?: boolean }
  | { type: 'input'; input: NodeInput; ofOrigin?: boolean }
  | { type: 'assign'; assignment: Assignment }
  | ({ type: 'step'; step: StepRecord } & AttemptRef)
  | ({ type: 'abort' } & AttemptRef);
