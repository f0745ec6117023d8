// Our names, in the shapes that Kubernetes takes.
import { hash } from 'node:crypto';

export const LABEL = {
  installation: 'godmode/installation',
  task: 'godmode/task',
  attempt: 'godmode/attempt',
  agent: 'godmode/agent',
  tenant: 'godmode/tenant',
  network: 'godmode/network',
  /** The Job controller puts this on each pod. */
  job: 'job-name',
} as const;

const VALID_LABEL = /^[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?$/;
/** With a task's id and the largest attempt number, this fills the 63 characters of a Job's name. */
const AGENT_CHARS = 15;

function slug(text: string, maxChars: number): string {
  const dashed = text.toLowerCase().replace(/[^a-z0-9]+/g, '-');
  return dashed.slice(0, maxChars).replace(/^-|-$/g, '');
}

/** The same on every replica, so that a second create is refused. */
export function jobName({ agent, id, attempt }: { agent: string; id: string; attempt: number }): string {
  return `${slug(agent, AGENT_CHARS)}-${id}-${attempt}`;
}

/** A label's name or value. Text that Kubernetes would refuse ends in a hash, so that it stays apart from other text. */
export function toLabel(text: string): string {
  if (VALID_LABEL.test(text)) return text;
  return [slug(text, 52), hash('sha256', text).slice(0, 10)].filter(Boolean).join('-');
}
