// What an attempt says about its work is redacted. The work itself, in inputs, outputs and steps' results, is not.
import type { Outcome, StepFailure } from '#protocol';
import type { Redactor } from '#telemetry/redaction/index';
import type { AttemptReport } from './task-writes.js';

type Message = AttemptReport['message'];

export function redactOutcome(redactor: Redactor, outcome: Outcome): Outcome {
  if (outcome.kind === 'failed') {
    const { code, ...texts } = outcome.error;
    return { ...outcome, error: { code, ...redactor.data(texts) } };
  }
  return 'message' in outcome ? { ...outcome, message: redactor.data(outcome.message) } : outcome;
}

function redactFailure(redactor: Redactor, json: string): string {
  try {
    const { taskCode, ...rest } = JSON.parse(json) as StepFailure;
    return JSON.stringify({ taskCode, ...redactor.data(rest) });
  } catch {
    // Only a worker that is not ours sends anything else.
    return redactor.text(json);
  }
}

export function redactMessage(redactor: Redactor, message: Message): Message {
  if (!redactor.isOn) return message;
  switch (message.type) {
    case 'log':
      return { ...message, message: redactor.text(message.message), fields: redactor.data(message.fields) };
    case 'progress':
      return { ...message, note: redactor.data(message.note) };
    case 'step':
      return message.failed ? { ...message, result: redactFailure(redactor, message.result) } : message;
    case 'text':
      return message;
  }
}
