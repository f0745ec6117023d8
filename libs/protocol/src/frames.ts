// The frames between a worker and a supervisor, over their WebSocket. Each message is a JSON array of frames. Inputs
// and outputs travel as JSON text, so that nothing on the way parses or alters them.
import { z } from 'zod';
import { isTooDeep } from '#util/json';
import { shorten } from '#util/text';
import { conditionSchema } from './agents.js';
import type { AttemptRef } from './attempt-key.js';
import { registrationSchema } from './images.js';
import { LIMITS } from './limits.js';
import type { RedactionRules } from './privacy.js';
import {
  type HandlerName,
  type Mode,
  MODES,
  STEP_KINDS,
  type StepKind,
  type StepOutcome,
  WAIT_KINDS,
} from './states.js';
import { type MapResult, stepNameSchema } from './steps.js';
import { taskErrorSchema } from './tasks.js';
import { idSchema, nameSchema, plainText } from './values.js';

export const WORKER_SOCKET_PATH = '/v1/workers/socket';
export const PROTOCOL_VERSION = 1;

/** The close code by which a supervisor says that reconnecting will not help. */
export const CLOSE_REFUSED = 4000;

// Truncated, since a refusal would cost the worker its connection and every other attempt on it.
const lineSchema = z.string().overwrite((text) => shorten(text));

export const outcomeSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('succeeded'), output: z.string().max(LIMITS.payloadBytes) }),
  z.object({
    kind: z.literal('failed'),
    error: taskErrorSchema.extend({ message: lineSchema, stack: lineSchema.optional() }),
    retryable: z.boolean(),
    /** The steps that a retry should run again. */
    redo: z.array(stepNameSchema).max(LIMITS.steps).optional(),
  }),
  // The handler can only wait. `seen` is the position of the last ended step that the attempt received.
  z.object({
    kind: z.literal('parked'),
    seen: z.int32().min(0),
    waits: z.array(z.object({ name: stepNameSchema, kind: z.enum(STEP_KINDS) })).max(100),
  }),
  // The process died during the attempt, through no known fault of its own. `isBystander`: another attempt caused it.
  z.object({ kind: z.literal('lost'), message: lineSchema, isBystander: z.boolean().optional() }),
  // The attempt was handed back, as by a worker that is shutting down.
  z.object({ kind: z.literal('released'), message: lineSchema }),
]);
export type Outcome = z.output<typeof outcomeSchema>;

export const usageSchema = z.object({ cpuMs: z.number().min(0), memoryBytes: z.number().min(0) });
export type Usage = z.output<typeof usageSchema>;

// Checked but not copied, so that every key is kept as it is.
const fieldsSchema = z.custom<object>(
  (value) => typeof value === 'object' && value !== null && !isTooDeep(value),
);

const agentEventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('log'), message: lineSchema, fields: fieldsSchema.optional() }),
  z.object({ type: z.literal('progress'), fraction: z.number().min(0).max(1), note: lineSchema.optional() }),
  z.object({ type: z.literal('text'), text: z.string().max(LIMITS.payloadBytes) }),
]);
export type AgentEvent = z.output<typeof agentEventSchema>;

/** A step whose function has run. Its result is JSON text, or empty for undefined. */
const stepDoneSchema = z.object({
  type: z.literal('step'),
  name: stepNameSchema,
  result: z.string().max(LIMITS.payloadBytes),
  failed: z.boolean(),
  ms: z.number().min(0).max(LIMITS.timeoutMs),
});
export type StepDone = z.output<typeof stepDoneSchema>;

/** Asks the supervisor to open a wait. The request is JSON text. */
const waitReportSchema = z.object({
  type: z.literal('wait'),
  name: stepNameSchema,
  kind: z.enum(WAIT_KINDS),
  request: z.string().max(LIMITS.mapBytes),
});
export type WaitReport = z.output<typeof waitReportSchema>;
export type StepReport = StepDone | WaitReport;

/** Every message that an attempt can send before it ends. */
export const agentMessageSchema = z.discriminatedUnion('type', [
  agentEventSchema,
  stepDoneSchema,
  waitReportSchema,
]);
export type AgentMessage = z.output<typeof agentMessageSchema>;

const attemptRefShape = { taskId: idSchema, attempt: z.int32().min(1) };

const manifestsSchema = z.array(registrationSchema).max(LIMITS.workerAgents);

const statusShape = {
  draining: z.boolean(),
  conditions: z
    .array(conditionSchema.extend({ name: nameSchema, meanMs: z.number().nullable() }))
    .max(LIMITS.workerAgents),
};

const helloSchema = z.object({
  type: z.literal('hello'),
  protocol: z.literal(PROTOCOL_VERSION, 'the worker and the supervisor speak different protocol versions'),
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

/** What a handler is told about its task. */
export interface TaskInfo {
  id: string;
  attempt: number;
  agent: string;
  mode: Mode;
  handler: HandlerName;
  tenant: string;
  labels: Record<string, string>;
  rootId: string;
  parentId: string | null;
  traceId: string;
  thread?: string;
  /** Whom it is about. */
  subject?: string;
}

/** A step as the supervisor has it. */
export interface StepRecord {
  name: string;
  kind: StepKind;
  /** Rises in the order in which the task's steps ended. Null while it is open. */
  position: number | null;
  outcome?: StepOutcome;
  /** How long its attempt had run when it began. */
  beganAfterMs?: number;
  /** JSON text. */
  result?: string;
  /** A map whose results are too large for `result`. The executor reads them into `mapResults`. */
  isPaged?: true;
  mapResults?: MapResult[];
}

/** The output, as JSON text, of a node that a task comes after. */
export interface NodeInput {
  name: string;
  output: string;
}

export interface Assignment {
  task: TaskInfo;
  input: string;
  inputs?: NodeInput[];
  /** Those that have ended come first, in order. */
  steps?: StepRecord[];
  /** The last position that earlier attempts reached. */
  stepsSeen?: number;
  timeoutMs: number;
  token: string;
  traceparent: string;
}

export type SupervisorFrame =
  | { type: 'welcome'; leaseMs: number; redaction: RedactionRules }
  | { type: 'renewed' }
  // For the worker's log.
  | { type: 'notice'; message: string }
  | { type: 'ack'; seq: number }
  // These two go ahead of their assignment, one at a time, so that no frame grows with a task's history.
  | { type: 'recorded'; step: StepRecord }
  | { type: 'input'; input: NodeInput }
  | { type: 'assign'; assignment: Assignment }
  | ({ type: 'step'; step: StepRecord } & AttemptRef)
  | ({ type: 'abort' } & AttemptRef);
