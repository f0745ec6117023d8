// An attempt's logs, progress notes and errors are redacted. Its input, output, text and steps' results are not.
import type { Outcome, StepFailure } from '#protocol';
import { inTimeSlice, type Redactor } from '#telemetry/redaction/index';
import type { AttemptReport } from './task-writes.js';

type Message = AttemptReport['message'];

function redactedOutcome(redactor: Redactor, outcome: Outcome): Outcome {
  if (outcome.kind === 'failed') {
    const { code, ...texts } = outcome.error;
    return { ...outcome, error: { code, ...redactor.data(texts) } };
  }
  return 'message' in outcome ? { ...outcome, message: redactor.data(outcome.message) } : outcome;
}

function redactedFailure(redactor: Redactor, json: string): string {
  try {
    const { taskCode, ...rest } = JSON.parse(json) as StepFailure;
    return JSON.stringify({ taskCode, ...redactor.data(rest) });
  } catch {
    // Only a worker that is not ours sends anything else.
    return redactor.text(json);
  }
}

function redactedMessage(redactor: Redactor, message: Message): Message {
  switch (message.type) {
    case 'log':
      return { ...message, message: redactor.text(message.message), fields: redactor.data(message.fields) };
    case 'progress':
      return { ...message, note: redactor.data(message.note) };
    case 'step':
      return message.failed ? { ...message, result: redactedFailure(redactor, message.result) } : message;
    case 'text':
      return message;
  }
}

export async function redactOutcome(redactor: Redactor, outcome: Outcome): Promise<Outcome> {
  return redactor.isOn && outcome.kind !== 'succeeded'
    ? inTimeSlice(() => redactedOutcome(redactor, outcome))
    : outcome;
}

export async function redactReports(redactor: Redactor, reports: AttemptReport[]): Promise<AttemptReport[]> {
  if (!redactor.isOn) return reports;
  const redacted: AttemptReport[] = [];
  for (const report of reports) {
    redacted.push({ ...report, message: await inTimeSlice(() => redactedMessage(redactor, report.message)) });
  }
  return redacted;
}
