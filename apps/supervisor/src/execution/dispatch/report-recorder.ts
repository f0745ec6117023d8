import { Injectable } from '@nestjs/common';
import { type AgentMessage, attemptKey, type EndReport, type Report } from '#protocol';
import { type AttemptReport, Lifecycle, outcomeOf, type TaskRow, WaitOpener } from '../../engine/index.js';
import { checkOutcome } from './check-outcome.js';
import { MessageFilter } from './message-filter.js';
import type { Recording } from './report-line.js';
import type { HeldAttempt, Session } from './session.js';
import { Sessions } from './sessions.js';
import { StepFeed } from './step-feed.js';

interface Said {
  attempt: HeldAttempt;
  task: TaskRow;
  report: number;
  message: AgentMessage;
}

/** Stores what a worker reports about its attempts. Storing a report twice changes nothing. */
@Injectable()
export class ReportRecorder {
  constructor(
    private readonly lifecycle: Lifecycle,
    private readonly sessions: Sessions,
    private readonly opener: WaitOpener,
    private readonly feed: StepFeed,
  ) {}

  record(session: Session, reports: Report[]): Recording {
    const said = reports.flatMap((report) => {
      const attempt = session.held.get(attemptKey(report));
      if (!attempt?.task || report.type !== 'message') return [];
      attempt.filter ??= new MessageFilter();
      const { seq, message } = report;
      return attempt.filter.admits(message) ? { attempt, task: attempt.task, report: seq, message } : [];
    });
    const heard = this.hear(session, said);

    // An end waits for what its own attempt said, and for no other's.
    const talkers = new Set(said.map(({ attempt }) => attemptKey(attempt)));
    const ends = reports.filter((report) => report.type === 'end');
    const ended = ends.map(async (end) => {
      if (talkers.has(attemptKey(end))) await heard;
      await this.end(session, end);
    });
    return { heard, stored: Promise.all([heard, ...ended]) };
  }

  private async hear(session: Session, said: Said[]): Promise<void> {
    const appended = said.filter((each): each is Said & AttemptReport => each.message.type !== 'wait');
    const positions = await this.lifecycle.append(appended);
    for (const [index, { attempt, message }] of appended.entries()) {
      const position = positions[index];
      if (message.type !== 'step' || position === undefined) continue;
      this.feed.confirm(session, attempt, {
        name: message.name,
        kind: 'step',
        position,
        outcome: outcomeOf(message),
      });
    }
    await this.opener.open(
      said.flatMap(({ task, message }) => (message.type === 'wait' ? { task, wait: message } : [])),
    );
  }

  private async end(session: Session, report: EndReport): Promise<void> {
    const key = attemptKey(report);
    const attempt = session.held.get(key);
    if (!attempt) return;
    // A pod hands its attempt back when it is told to stop. Kubernetes knows why it was, and the launcher says so.
    const isLeftToLauncher = session.role === 'pod' && report.outcome.kind === 'released';
    if (attempt.task && !isLeftToLauncher) {
      await this.lifecycle.endAttempt(
        attempt.task,
        checkOutcome(
          report.outcome,
          attempt.task.handler === 'run' ? session.outputCheckOf(attempt.agent) : undefined,
        ),
        report.usage,
      );
    }
    if (session.held.delete(key)) this.sessions.vacate(session, attempt);
  }
}
