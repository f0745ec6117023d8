import { Injectable } from '@nestjs/common';
import type { Outcome } from '#protocol';
import { failure } from '#protocol/failure';
import {
  type BaseRedactor,
  inTimeSlice,
  redactEvent,
  redactOutcome,
  Redactor,
  redactStepFailure,
} from '#telemetry/redaction/index';
import { CredentialReads } from '../../../access/index.js';
import type { TaskRow } from '../store/index.js';
import type { AttemptReport } from './task-writes.js';

const needsRedaction = ({ message }: AttemptReport) =>
  message.type === 'step' ? message.failed : message.type !== 'text';

/**
 * Redacts what attempts report, before it is stored. Credentials go first, since taking a part out of one would leave
 * the rest unknown.
 */
@Injectable()
export class ReportRedactor {
  constructor(
    private readonly redactor: Redactor,
    private readonly credentials: CredentialReads,
  ) {}

  async ofReports(reports: AttemptReport[]): Promise<AttemptReport[]> {
    const taskIds = new Set(reports.filter(needsRedaction).map(({ task }) => task.id));
    if (taskIds.size === 0) return reports;
    const redactors = new Map(
      await Promise.all(
        [...taskIds].map(async (id) => [id, await this.credentials.redactorFor(id)] as const),
      ),
    );
    const redacted: AttemptReport[] = [];
    for (const report of reports) {
      const credentials = needsRedaction(report) && redactors.get(report.task.id);
      redacted.push(credentials ? await inTimeSlice(() => this.ofReport(report, credentials)) : report);
    }
    return redacted;
  }

  /** An output that holds a credential is a failure. `isChecked` says that the SDK has seen to that. */
  async ofOutcome(task: TaskRow, outcome: Outcome, isChecked = false): Promise<Outcome> {
    if (outcome.kind === 'parked') return outcome;
    if (outcome.kind !== 'succeeded') {
      const credentials = await this.credentials.redactorFor(task.id);
      return inTimeSlice(() => redactOutcome(this.redactor.withSecrets, redactOutcome(credentials, outcome)));
    }
    if (isChecked) return outcome;
    const message = await this.credentials.objectionTo(task.id, () => outcome.output, 'output');
    return message ? failure('invalid_output', message, false) : outcome;
  }

  private ofReport(report: AttemptReport, credentials: BaseRedactor): AttemptReport {
    const { message } = report;
    if (message.type !== 'step')
      return {
        ...report,
        message: redactEvent(this.redactor.withSecrets, redactEvent(credentials, message)),
      };
    // A replay must get the error that the handler first caught, so its secrets are taken out when it is read.
    const result = redactStepFailure(this.redactor, redactStepFailure(credentials, message.result));
    return { ...report, message: { ...message, result } };
  }
}
