import { Injectable } from '@nestjs/common';
import type { AgentMessage, StepRecord } from '#protocol';
import { type AttemptReport, AttemptSteps, type TaskRow, WaitOpener } from '../../engine/index.js';

export interface ReportedMessage {
  task: TaskRow;
  report: number;
  message: AgentMessage;
}

/** These need a transaction, and the others one statement. */
const REQUESTS: AgentMessage['type'][] = ['wait', 'begin', 'reposition'];

export const isAppended = <Reported extends ReportedMessage>(
  reported: Reported,
): reported is Reported & AttemptReport => !REQUESTS.includes(reported.message.type);

/** Does what attempts ask for: opens waits, begins steps with `undo` and repositions steps. Asking twice changes nothing. */
@Injectable()
export class RequestRecorder {
  constructor(
    private readonly opener: WaitOpener,
    private readonly steps: AttemptSteps,
  ) {}

  /** `onBegun` gets the record that lets a step with `undo` run, once its beginning is stored. */
  async record<Reported extends ReportedMessage>(
    messages: Reported[],
    onBegun: (step: StepRecord, reported: Reported) => void,
  ): Promise<void> {
    const waits = messages.flatMap(({ task, message }) =>
      message.type === 'wait' ? { task, wait: message } : [],
    );
    await Promise.all([
      this.opener.open(waits),
      ...messages.map(async (reported) => {
        const { task, message } = reported;
        if (message.type !== 'begin' && message.type !== 'reposition') return;
        const { name } = message;
        const request = { taskId: task.id, rootId: task.rootId, attempt: task.attempt, name };
        if (message.type === 'reposition') await this.steps.reposition(request);
        else if (await this.steps.begin(request)) onBegun({ name, kind: 'step', position: null }, reported);
      }),
    ]);
  }
}
