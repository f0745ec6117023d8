import { type Delivered, LIMITS, type Manifest, Refusal } from '#protocol';
import { newRootTask, type Lineage, type NewTask } from '../../engine/index.js';
import { newId } from '../../platform/index.js';

/** Who publishes. */
export interface Sender {
  tenant: string;
  /** An agent's name, or a key's. */
  from: string;
  /** Set for a task, whose budgets the deliveries come under. */
  origin?: Lineage;
  /** Whom the message is about, if not its task's subject. */
  subject?: string | undefined;
  parentSpan?: string | undefined;
  idempotencyKey?: string | undefined;
}

/** A message that is about to be stored. */
export interface Post extends Sender {
  id: string;
  channel: string;
  /** JSON text. */
  json: string;
}

export const subjectOf = ({ subject, origin }: Sender) => subject ?? origin?.subject ?? undefined;

export function postOf(sender: Sender, channel: string, data: unknown): Post {
  const json = JSON.stringify(data);
  if (Buffer.byteLength(json) > LIMITS.channelMessageBytes) {
    const limit = `${LIMITS.channelMessageBytes / 1024} KB`;
    throw new Refusal(
      'too_large',
      `A message or a value may be ${limit}. Store more as an artifact, and send its name.`,
    );
  }
  return { ...sender, id: newId(), channel, json };
}

/** The task that gives a message to one agent. Those of one `thread` run in order. */
export function deliveryOf(
  post: Post,
  agent: Manifest,
  { channel = post.channel, thread }: { channel?: string; thread?: string },
): NewTask {
  const { id, tenant, from, json, parentSpan, origin } = post;
  const input: Delivered = { id, channel, from, data: JSON.parse(json) };
  const order = { tenant, input, thread, subject: subjectOf(post), place: '' };
  const draft = newRootTask(
    order,
    agent,
    `"${agent.name}" listens on ${channel}.`,
    parentSpan ?? origin?.traceparent,
  );
  draft.task.handler = 'on';
  return draft;
}
