import { Injectable } from '@nestjs/common';
import {
  attemptKey,
  describeIssues,
  type EndReport,
  type Issue,
  messageOf,
  type Outcome,
  type Report,
} from '#protocol';
import { Lifecycle } from '../tasks/index.js';
import type { Session } from './session.js';
import { Sessions } from './sessions.js';

function issuesWith(session: Session, agent: string, output: string): Issue[] {
  try {
    return session.checkOutput(agent, output);
  } catch (error) {
    return [{ path: 'output', message: messageOf(error) }];
  }
}

/** An output that is not JSON, or does not fit the agent's schema, is a failure. */
function judge(session: Session, agent: string, outcome: Outcome): Outcome {
  const issues = outcome.kind === 'succeeded' ? issuesWith(session, agent, outcome.output) : [];
  if (issues.length === 0) return outcome;
  return {
    kind: 'failed',
    error: { code: 'invalid_output', message: describeIssues(issues) },
    retryable: false,
  };
}

/** Stores what a worker reports about its attempts. Storing a report twice changes nothing. */
@Injectable()
export class ReportRecorder {
  constructor(
    private readonly lifecycle: Lifecycle,
    private readonly sessions: Sessions,
  ) {}

  async record(session: Session, reports: Report[]): Promise<void> {
    const events = reports.flatMap((report) => {
      const task = session.held.get(attemptKey(report))?.task;
      return task && report.type === 'event' ? [{ task, report: report.seq, event: report.event }] : [];
    });
    if (events.length > 0) await this.lifecycle.append(events);

    const ends = reports.filter((report) => report.type === 'end');
    await Promise.all(ends.map((end) => this.end(session, end)));
  }

  private async end(session: Session, report: EndReport): Promise<void> {
    const key = attemptKey(report);
    const attempt = session.held.get(key);
    if (!attempt) return;
    if (attempt.task) {
      await this.lifecycle.endAttempt(
        attempt.task,
        judge(session, attempt.agent, report.outcome),
        report.usage,
      );
    }
    if (session.held.delete(key)) this.sessions.vacate(session, attempt);
  }
}
