import { Injectable } from '@nestjs/common';
import {
  type AttemptEnding,
  type AttemptRecord,
  type AttemptReports,
  type HeldText,
  type Outcome,
  Refusal,
  type ReportsAnswer,
  type StepRecord,
} from '#protocol';
import { AttemptScreen, inTimeSlice } from '#telemetry/redaction/index';
import { attemptHasEnded, CredentialReads } from '../../access/index.js';
import {
  isUndo,
  PayloadCodec,
  ProgramJournal,
  ProgramUndo,
  StepReads,
  TaskReads,
  type TaskRow,
  TreeWatchers,
} from '../../engine/index.js';
import { recordOf, type ReportedMessage, StepFeed } from '../dispatch/index.js';
import { AttemptEnder } from './attempt-ender.js';
import type { CallingAttempt } from './attempt-reads.js';
import { assertReadable, ReportStore } from './report-store.js';

/** The number of what is stored with the outcome, which no message can follow. */
const LAST_REPORT = 2 ** 32;

/** Serves a program that keeps its own journal, as the socket serves a worker. All its state is in Postgres. */
@Injectable()
export class ReportExchange {
  constructor(
    private readonly journal: ProgramJournal,
    private readonly undo: ProgramUndo,
    private readonly store: ReportStore,
    private readonly ender: AttemptEnder,
    private readonly feed: StepFeed,
    private readonly tasks: TaskReads,
    private readonly steps: StepReads,
    private readonly payloads: PayloadCodec,
    private readonly credentials: CredentialReads,
    private readonly watchers: TreeWatchers,
  ) {}

  async record({ task, launch }: CallingAttempt): Promise<AttemptRecord> {
    await this.journal.withOwnJournal(task, () => undefined);
    const stored = await this.tasks.getFull(task.id, task.tenant);
    const { position, origin, ...parts } = await this.feed.historyOf(task);
    return {
      ...recordOf(task, this.payloads.decrypt(task.id, 'input', stored.input), parts),
      origin,
      timeoutMs: task.timeoutMs,
      traceparent: launch?.traceparent ?? task.traceparent,
      position,
    };
  }

  /** Holds the answer for up to `waitMs` while it has no step to give. */
  async report(attempt: CallingAttempt, reports: AttemptReports, waitMs: number): Promise<ReportsAnswer> {
    const { begun, held } =
      reports.messages.length > 0 ? await this.take(attempt, reports) : { begun: [], held: reports.held };
    const ended = await this.endedAfter(attempt.task, reports.after, begun.length > 0 ? 0 : waitMs);
    return { steps: [...ended, ...begun], held };
  }

  async end(attempt: CallingAttempt, ending: AttemptEnding): Promise<void> {
    const { task } = attempt;
    const screen = await this.screenFor(task, ending.held);
    const bounded = await this.bounded(task, ending.outcome);
    const { messages, outcome } = await inTimeSlice(() => screen.end(bounded));
    const last = messages.map((message) => ({ task, report: LAST_REPORT, message }));
    if (last.length > 0) await this.store.store(task, last, { sent: 0, last: LAST_REPORT });
    await this.ender.endWith(attempt, outcome, ending.lingers);
  }

  private async take(attempt: CallingAttempt, { messages, sent, held }: AttemptReports) {
    const { task } = attempt;
    assertReadable(messages);
    const screen = await this.screenFor(task, held);
    const passed: ReportedMessage[] = [];
    for (const [index, given] of messages.entries()) {
      for (const message of await inTimeSlice(() => screen.pass(given)))
        passed.push({ task, report: sent + index + 1, message });
    }
    const begun = await this.store.store(task, passed, { sent, last: sent + messages.length });
    if (!screen.violation) return { begun, held: screen.held };
    // The program has yet to learn of this, so its steps may go on.
    await this.ender.endWith(attempt, screen.violation, true);
    throw attemptHasEnded();
  }

  private async screenFor({ id }: TaskRow, held: HeldText | undefined): Promise<AttemptScreen> {
    const redactor = await this.credentials.redactorFor(id);
    return new AttemptScreen(() => redactor, held);
  }

  /** A worker may hand a task back at no cost, and says who is to blame for a loss. A program is not believed in that. */
  private async bounded(task: TaskRow, outcome: Outcome): Promise<Outcome> {
    if (outcome.kind === 'released' || outcome.kind === 'lost')
      return { kind: 'lost', message: outcome.message };
    if (outcome.kind === 'succeeded' && isUndo(task)) return this.undo.conclude(task);
    if (outcome.kind !== 'parked') return outcome;
    for (const [index, { name }] of outcome.waits.entries()) {
      if (!(await this.steps.named(task.id, name)))
        throw new Refusal(
          'conflict',
          `outcome.waits[${index}] was never opened. Report a wait before parking for it.`,
        );
    }
    const endedBefore = await this.journal.withOwnJournal(task, ({ counts }) => counts.endedBefore);
    if (task.openSteps === 0 && task.stepsEnded <= endedBefore)
      throw new Refusal('conflict', 'The program waits for nothing. Open a wait before it parks.');
    // The task runs again at once if it has not seen its last step, so only one that is new may count as unseen.
    return { ...outcome, seen: Math.min(Math.max(outcome.seen, endedBefore), task.stepsEnded) };
  }

  private async endedAfter(task: TaskRow, position: number, waitMs: number): Promise<StepRecord[]> {
    const deadline = performance.now() + waitMs;
    const watch = this.watchers.watch(task.rootId);
    try {
      for (;;) {
        const steps = await this.steps.pageSince(task.id, position);
        const leftMs = deadline - performance.now();
        if (steps.length > 0 || leftMs <= 0) return steps;
        const current = await this.tasks.find(task.id);
        if (current?.state !== 'running' || current.attempt !== task.attempt) throw attemptHasEnded();
        if (!(await watch.next(leftMs))) return [];
      }
    } finally {
      watch.close();
    }
  }
}
