import { z } from 'zod';
import type { BudgetStatus, Period } from './budgets.js';
import type { Approval } from './steps.js';
import type { Task } from './tasks.js';
import {
  idSchema,
  nameSchema,
  pageQueryShape,
  tenantSchema,
  timeSchema,
  webhookUrlSchema,
} from './values.js';

export const WEBHOOK_EVENTS = [
  'task.succeeded',
  'task.failed',
  'task.cancelled',
  'undo.failed',
  'approval.requested',
  'budget.exhausted',
  'agent.offline',
  'agent.online',
] as const;
const eventTypeSchema = z.enum(WEBHOOK_EVENTS);
export type WebhookEventType = z.output<typeof eventTypeSchema>;

/** Set where a payload is too large to be sent, and is null instead. The API has it whole. */
interface Abridged {
  omitted?: true;
}

type EndedTask = Abridged &
  Partial<Pick<Task, 'chain'>> &
  Pick<
    Task,
    | 'id'
    | 'state'
    | 'agent'
    | 'output'
    | 'error'
    | 'attempt'
    | 'labels'
    | 'subject'
    | 'traceId'
    | 'usage'
    | 'createdAt'
    | 'finishedAt'
  >;

interface ExhaustedBudget extends Omit<BudgetStatus, 'reserved'> {
  /** Whose it is: a task's, a room's for the day, or the tenant's for a period. */
  taskId: string | null;
  rootId: string | null;
  period: Period | null;
  room: string | null;
}

/** The `data` of each type of event. */
export interface WebhookData {
  'task.succeeded': EndedTask;
  'task.failed': EndedTask;
  'task.cancelled': EndedTask;
  'undo.failed': EndedTask & { undoes: string };
  'approval.requested': Approval & Abridged;
  'budget.exhausted': ExhaustedBudget;
  'agent.offline': { name: string };
  'agent.online': { name: string };
}

/** What a receiver is sent. */
export type WebhookEvent = {
  [Type in WebhookEventType]: { type: Type; timestamp: string; tenant: string; data: WebhookData[Type] };
}[WebhookEventType];

const SECRET_EXPECTED = 'must be "whsec_" and then 24 to 64 bytes in base64';

function hasKeyLength(secret: string): boolean {
  const bytes = Buffer.byteLength(secret.slice('whsec_'.length), 'base64');
  return bytes >= 24 && bytes <= 64;
}

const secretSchema = z
  .string()
  .regex(/^whsec_([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{3}=|[A-Za-z0-9+/]{2}==)?$/, {
    error: SECRET_EXPECTED,
    abort: true,
  })
  .refine(hasKeyLength, SECRET_EXPECTED);

export const webhookRequestSchema = z
  .strictObject({
    url: webhookUrlSchema,
    events: z
      .array(eventTypeSchema)
      .min(1)
      .default([...WEBHOOK_EVENTS])
      .meta({ description: 'All, if left out' }),
    secret: secretSchema.optional().meta({ description: 'Left out: the one that it has, or else a new one' }),
    tenant: tenantSchema.optional(),
  })
  .meta({ id: 'WebhookRequest' });
export type WebhookRequest = z.input<typeof webhookRequestSchema>;
export type WebhookDefinition = z.output<typeof webhookRequestSchema>;

export const webhookSchema = z
  .object({
    name: z.string(),
    tenant: z.string(),
    url: z.string(),
    events: z.array(eventTypeSchema),
    secret: z.string().optional().meta({ description: 'Left out of lists' }),
    disabled: z.boolean().meta({ description: 'Its receiver answered 410. A PUT enables it again' }),
  })
  .meta({ id: 'Webhook' });
export type Webhook = z.output<typeof webhookSchema>;

export const webhookSecretSchema = z.strictObject({ secret: secretSchema }).meta({ id: 'WebhookSecret' });
export type WebhookSecret = z.output<typeof webhookSecretSchema>;

const deliveryStateSchema = z.enum(['pending', 'delivered', 'failed']);
export type DeliveryState = z.output<typeof deliveryStateSchema>;

export const deliverySchema = z
  .object({
    id: z.string().meta({ description: 'Its `webhook-id`' }),
    webhook: z.string().nullable().meta({ description: "Null for a task's own" }),
    type: eventTypeSchema,
    taskId: z.string().nullable(),
    rootId: z.string().nullable(),
    state: deliveryStateSchema,
    tries: z.int(),
    status: z.int().nullable().meta({ description: 'What the receiver answered to the last try' }),
    error: z.string().nullable().meta({ description: 'Why the last try failed' }),
    createdAt: timeSchema,
    triedAt: timeSchema.nullable(),
    nextTryAt: timeSchema.nullable(),
    body: z.unknown().optional().meta({ description: 'What is sent. Left out of lists' }),
  })
  .meta({ id: 'WebhookDelivery' });
export type WebhookDelivery = Omit<z.output<typeof deliverySchema>, 'body'> & { body?: WebhookEvent | null };

export const deliveryListQuerySchema = z.strictObject({
  ...pageQueryShape,
  cursor: z.coerce.number<number>().int().min(0).optional(),
  tenant: tenantSchema.optional(),
  webhook: nameSchema.optional(),
  rootId: idSchema.optional(),
  state: deliveryStateSchema.optional(),
});
export type DeliveryListQuery = z.output<typeof deliveryListQuerySchema>;
