import { Injectable } from '@nestjs/common';
import { type AgentEvent, type AttemptEvent, LIMITS, Refusal } from '#protocol';
import { inTimeSlice } from '#telemetry/redaction/index';
import { formatMegabytes, shorten } from '#util/text';
import { CredentialReads } from '../../access/index.js';
import { TaskLifecycle } from '../tasks/state/index.js';
import type { TaskRow } from '../tasks/store/index.js';
import { type Counts, READ_PLACE } from './ask-sql.js';
import type { LockedAttempt } from './asked-step.js';
import { ProgramJournal } from './program-journal.js';

/** Counts the event, and gives what is to be stored of it. */
function withinLimits(event: AttemptEvent, counts: Counts): AgentEvent[] {
  if (event.type === 'progress') return [{ ...event, note: event.note && shorten(event.note) }];
  if (event.type === 'text') {
    counts.textBytes += Buffer.byteLength(event.text);
    if (counts.textBytes <= LIMITS.payloadBytes) return [event];
    throw new Refusal('too_large', `An attempt may emit ${formatMegabytes(LIMITS.payloadBytes)} of text.`);
  }
  if (++counts.logs <= LIMITS.logsPerAttempt) return [{ ...event, message: shorten(event.message) }];
  const message = `This attempt has logged ${LIMITS.logsPerAttempt} lines. The rest are dropped.`;
  return counts.logs === LIMITS.logsPerAttempt + 1 ? [{ type: 'log', message }] : [];
}

/** Whether the program only repeats what an earlier attempt has sent. */
async function isReplaying({ tx, task, counts }: LockedAttempt): Promise<boolean> {
  if (counts.isCaughtUp) return false;
  const [place] = await tx.sql.run<{ isInStep: boolean; isBehind: boolean }>(READ_PLACE, [
    task.id,
    task.attempt,
  ]);
  return !place?.isInStep && (task.undoes !== null || place?.isBehind === true);
}

/** Stores a program's logs, progress and text. */
@Injectable()
export class ProgramEvents {
  constructor(
    private readonly journal: ProgramJournal,
    private readonly lifecycle: TaskLifecycle,
    private readonly credentials: CredentialReads,
  ) {}

  async append(task: TaskRow, events: AttemptEvent[]): Promise<void> {
    const credentials = await this.credentials.redactorFor(task.id);
    const lastProgress = events.findLast(({ type }) => type === 'progress');
    const kept = await inTimeSlice(() =>
      events
        .filter((event) => event.type !== 'progress' || event === lastProgress)
        .map((event) => (event.type === 'text' ? { ...event, text: credentials.text(event.text) } : event)),
    );
    const reports = await this.journal.locked(task, undefined, async (attempt) => {
      if (await isReplaying(attempt)) return [];
      const { counts } = attempt;
      const messages = kept.flatMap((event) => withinLimits(event, counts));
      return messages.map((message) => ({ task, report: -++counts.reports, message }));
    });
    await this.lifecycle.append(reports);
  }
}
