import type { Progress } from '@modelcontextprotocol/server';
import type { TaskEvent } from '#protocol';
import type { StoredEvent } from '../../engine/index.js';

/** The protocol wants each report to be further on than the last, even one that only brings a message. */
const LEAST_ADVANCE = 1e-6;

interface News {
  fraction?: number;
  message?: string;
}

/** Of its descendants, only what needs a person is told. */
function newsOf(stored: StoredEvent, taskId: string): News | undefined {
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
export class ProgressMeter {
  private last = -Infinity;

  constructor(
    private readonly taskId: string,
    private readonly report: (progress: Progress) => void,
  ) {}

  hear(event: StoredEvent): void {
    const news = newsOf(event, this.taskId);
    if (news) this.tell(news);
  }

  tell({ fraction = 0, message }: News): void {
    this.last = Math.max(fraction, this.last + LEAST_ADVANCE);
    this.report({ progress: this.last, total: Math.max(1, this.last), message });
  }
}
