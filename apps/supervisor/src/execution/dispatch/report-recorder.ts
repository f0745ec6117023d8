import { Injectable } from '@nestjs/common';
import { attemptKey, type EndReport, type Report } from '#protocol';
import {
  Continuer,
  ProgramOutcomes,
  TaskLifecycle,
  stepOutcomeOf,
  type TaskRow,
} from '../../engine/index.js';
import { checkOutcome } from './check-outcome.js';
import { MessageFilter } from './message-filter.js';
import type { Recording } from './report-queue.js';
import { isAppended, type ReportedMessage, RequestRecorder } from './request-recorder.js';
import { SessionRegistry } from './session-registry.js';
import { StepFeed } from './step-feed.js';
import type { HeldAttempt, WorkerSession } from './worker-session.js';

type HeldMessage = ReportedMessage & { attempt: HeldAttempt };

/** Stores what a worker reports about its attempts. Storing a report twice changes nothing. */
@Injectable()
export class ReportRecorder {
  constructor(
    private readonly lifecycle: TaskLifecycle,
    private readonly continuer: Continuer,
    private readonly sessions: SessionRegistry,
    private readonly requests: RequestRecorder,
    private readonly feed: StepFeed,
    private readonly programs: ProgramOutcomes,
  ) {}

  record(session: WorkerSession, reports: Report[]): Recording {
    const messages = reports.flatMap((report) => {
      const attempt = session.held.get(attemptKey(report));
      if (!attempt?.task || report.type !== 'message') return [];
      attempt.filter ??= new MessageFilter();
      const { seq, message } = report;
      return attempt.filter.admits(message) ? { attempt, task: attempt.task, report: seq, message } : [];
    });
    const messagesStored = this.storeMessages(session, messages);

    // An end waits for the messages to be stored only if its own attempt sent some.
    const withMessages = new Set(messages.map(({ attempt }) => attemptKey(attempt)));
    const ends = reports.filter((report) => report.type === 'end');
    const ended = ends.map(async (end) => {
      if (withMessages.has(attemptKey(end))) await messagesStored;
      await this.end(session, end);
    });
    return { messagesStored, stored: Promise.all([messagesStored, ...ended]) };
  }

  private async storeMessages(session: WorkerSession, messages: HeldMessage[]): Promise<void> {
    const appended = messages.filter(isAppended);
    const positions = await this.lifecycle.append(appended);
    for (const [index, { attempt, message }] of appended.entries()) {
      const position = positions[index];
      if (message.type !== 'step' || position === undefined) continue;
      this.feed.confirm(session, attempt, {
        name: message.name,
        kind: 'step',
        position,
        outcome: stepOutcomeOf(message),
      });
    }
    if (appended.length === messages.length) return;
    await this.requests.record(messages, (step, { attempt }) =>
      this.feed.confirmBegun(session, attempt, step),
    );
  }

  private async end(session: WorkerSession, report: EndReport): Promise<void> {
    const key = attemptKey(report);
    const attempt = session.held.get(key);
    if (!attempt) return;
    // A pod releases its attempt when it is told to stop. Only Kubernetes knows why, so the launcher ends the attempt.
    const isLeftToLauncher = session.role === 'pod' && report.outcome.kind === 'released';
    if (attempt.task && !attempt.hasEnded && !isLeftToLauncher)
      await this.storeEnd(session, attempt.task, report);
    if (!report.lingers) session.held.delete(key);
    if (attempt.hasEnded) return;
    attempt.hasEnded = true;
    this.sessions.vacate(session, attempt);
  }

  private async storeEnd(session: WorkerSession, task: TaskRow, report: EndReport): Promise<void> {
    const outcome = report.isProgram ? await this.programs.conclude(task, report.outcome) : report.outcome;
    if (outcome.kind === 'succeeded' && outcome.successor)
      return this.continuer.continue(task, outcome.successor, {
        ...report,
        unreadWaits: outcome.unreadWaits,
      });
    const check = task.handler === 'run' ? session.outputCheckOf(task.agent) : undefined;
    return this.lifecycle.endAttempt(task, checkOutcome(outcome, check), report);
  }
}
