import { Injectable } from '@nestjs/common';
import { type Attention, type FailureGroup, type Range, RANGES, type TaskError } from '#protocol';
import { shorten } from '#util/text';
import { payloadOf, PayloadCodec, TaskSearch } from '../../engine/index.js';
import { Database } from '../../platform/index.js';

const MAX_TASKS = 1000;
const MAX_GROUPS = 20;
const MESSAGE_CHARS = 300;

interface FailedTask {
  id: string;
  agent: string;
  finishedAt: Date;
  result: Buffer;
}

// Failed undos are listed by themselves, and for as long as they last.
const ERRORS = {
  name: 'errors of failed tasks',
  text: `
    SELECT id, agent, finished_at AS "finishedAt", ${payloadOf('result')} AS result FROM godmode.tasks task
    WHERE id = ANY ($1) AND state::text = 'failed' AND undoes IS NULL AND finished_at > now() - $2 * interval '1 ms'
    ORDER BY finished_at DESC`,
};

/** The same for messages that differ only in their numbers and ids. */
function patternOf(message: string): string {
  return message.replace(/[\w-]+/g, (word) => (/\d/.test(word) ? '#' : word));
}

/** Groups failed tasks as they are read, since their errors are encrypted. A task that is retried or erased drops out. */
@Injectable()
export class FailureGrouper {
  constructor(
    private readonly database: Database,
    private readonly search: TaskSearch,
    private readonly payloads: PayloadCodec,
  ) {}

  async grouped(tenant: string, range: Range): Promise<Pick<Attention, 'failures' | 'moreFailures'>> {
    const newest = await this.search.newest({ tenant, state: ['failed'] }, { limit: MAX_TASKS });
    const rangeMs = RANGES[range].points * RANGES[range].intervalMs;
    const failed = await this.database.run<FailedTask>(ERRORS, [newest.map(({ id }) => id), rangeMs]);

    const groups = new Map<string, FailureGroup>();
    for (const { id: taskId, agent, finishedAt, result } of failed) {
      const error = JSON.parse(this.payloads.decryptResult(taskId, result)) as TaskError;
      // The child that is the cause has a group of its own.
      if (error.code === 'child_failed') continue;
      const { code } = error;
      const message = shorten(error.message, MESSAGE_CHARS);
      const key = `${agent} ${code} ${patternOf(message)}`;
      const group = groups.get(key);
      if (group) group.count++;
      else groups.set(key, { agent, code, message, count: 1, taskId, failedAt: finishedAt.toISOString() });
    }
    const failures = [...groups.values()].sort((a, b) => b.count - a.count).slice(0, MAX_GROUPS);
    return { failures, moreFailures: failed.length === MAX_TASKS };
  }
}
