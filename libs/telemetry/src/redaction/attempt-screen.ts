import type { AgentMessage, HeldText, Outcome, StepDone, StepReport, WaitReport } from '#protocol';
import { splitAnnotated } from '#protocol/annotated-result';
import { failure } from '#protocol/failure';
import { CREDENTIAL_IN_NAME, PREFACES } from '#protocol/replay/step-rules';
import { shorten } from '#util/text';
import type { CredentialRedactor } from './credential-redactor.js';
import { redactEvent, redactOutcome, redactStepFailure } from './reports.js';
import { TextScreen } from './text-screen.js';

/** Another language may escape JSON in other ways. What is not JSON is refused further on. */
function objectionTo(redactor: CredentialRedactor, json: string, root: string): string | undefined {
  try {
    return redactor.objectionTo(JSON.stringify(JSON.parse(json)), root);
  } catch {
    return undefined;
  }
}

function screenStep(redactor: CredentialRedactor, step: StepDone): StepDone {
  const { name, result, failed, isModelCall } = step;
  if (failed) return { ...step, result: redactStepFailure(redactor, result) };
  const objection = !isModelCall && objectionTo(redactor, splitAnnotated(result).view, 'result');
  if (!objection) return step;
  const message = shorten(PREFACES.result(name) + objection);
  const refusal = { taskCode: 'invalid_output', message, retryable: false };
  return { ...step, failed: true, result: JSON.stringify(refusal) };
}

function violationIn(redactor: CredentialRedactor, report: StepReport): Outcome | undefined {
  // Only a step that is already stored is given a new position.
  if (report.type !== 'reposition' && redactor.isDistinctlyIn(report.name)) return CREDENTIAL_IN_NAME;
  return report.type === 'wait' ? violationInRequest(redactor, report) : undefined;
}

function violationInRequest(redactor: CredentialRedactor, { name, request }: WaitReport) {
  const objection = objectionTo(redactor, request, 'request');
  return objection ? failure('invalid_input', PREFACES.request(name) + objection, false) : undefined;
}

function screenOutcome(redactor: CredentialRedactor, outcome: Outcome): Outcome {
  if (outcome.kind !== 'succeeded') return redactOutcome(redactor, outcome);
  const inInput = outcome.successor && objectionTo(redactor, outcome.successor.input, 'input');
  if (inInput) return failure('invalid_input', PREFACES.successor + inInput, false);
  const inOutput = objectionTo(redactor, outcome.output, 'output');
  return inOutput ? failure('invalid_output', inOutput, false) : outcome;
}

/** Keeps credentials out of what one attempt reports, for an SDK that does not do so itself. */
export class AttemptScreen {
  /** Set once a message has ended the attempt. Later messages are dropped. */
  violation?: Outcome;
  private readonly text: TextScreen;

  /** `held` carries on from another screen of the same attempt. */
  constructor(
    private readonly currentRedactor: () => CredentialRedactor | undefined,
    held?: HeldText,
  ) {
    this.text = new TextScreen(held);
  }

  get held(): HeldText {
    return this.text.held;
  }

  /** What is to be stored in the message's place. */
  pass(message: AgentMessage): AgentMessage[] {
    if (this.violation) return [];
    const { redactor } = this;
    switch (message.type) {
      case 'text':
        return this.text.add(message, redactor);
      case 'reset':
        return [...this.text.takeBack(message.from), message];
      case 'log':
      case 'progress':
        return [redactor ? redactEvent(redactor, message) : message];
      case 'step':
      case 'wait':
      case 'begin':
      case 'reposition':
        return redactor ? this.passReport(redactor, message) : [message];
    }
  }

  /** Gives the text that was held back, to be stored before the outcome. */
  end(outcome: Outcome): { messages: AgentMessage[]; outcome: Outcome } {
    const { redactor, violation } = this;
    return {
      messages: this.text.flush(),
      outcome: violation ?? (redactor ? screenOutcome(redactor, outcome) : outcome),
    };
  }

  private get redactor(): CredentialRedactor | undefined {
    const redactor = this.currentRedactor();
    return redactor?.isOn ? redactor : undefined;
  }

  private passReport(redactor: CredentialRedactor, report: StepReport): AgentMessage[] {
    // A replay emits nothing again, so all the text before a step must be stored with it.
    const text = this.text.flush();
    this.violation = violationIn(redactor, report);
    if (this.violation) return text;
    return [...text, report.type === 'step' ? screenStep(redactor, report) : report];
  }
}
