import type { Progress } from '@modelcontextprotocol/server';
import type { TaskEvent } from '#protocol';
import type { StoredEvent } from '../../engine/index.js';

/** The protocol wants each report's progress to exceed the last, even if it only brings a message. */
const MIN_INCREMENT = 1e-6;

interface ProgressUpdate {
  fraction?: number;
  message?: string;
}

/** Of a descendant's events, only a wait for an approval is reported. */
function updateOf(stored: StoredEvent, taskId: string): ProgressUpdate | undefined {
  if (stored.taskId !== taskId && stored.type !== 'waiting') return undefined;
  const { type, data } = { type: stored.type, data: JSON.parse(stored.data) as unknown } as TaskEvent;
  if (type === 'progress') return { fraction: data.fraction, message: data.note };
  if (type === 'step') return { message: `The step "${data.name}" has ended: ${data.state}.` };
  if (type === 'retrying') return { message: `It failed, and tries again: ${data.error.message}` };
  if (type !== 'waiting') return undefined;
  const approval = data.steps?.find(({ kind }) => kind === 'approval');
  return approval && { message: `It waits for the approval "${approval.name}".` };
}

/** Turns one task's events into one call's reports of progress. */
export class ProgressReporter {
  private last = -Infinity;

  constructor(
    private readonly taskId: string,
    private readonly report: (progress: Progress) => void,
  ) {}

  onEvent(event: StoredEvent): void {
    const update = updateOf(event, this.taskId);
    if (update) this.send(update);
  }

  send({ fraction = 0, message }: ProgressUpdate): void {
    this.last = Math.max(fraction, this.last + MIN_INCREMENT);
    this.report({ progress: this.last, total: Math.max(1, this.last), message });
  }
}
