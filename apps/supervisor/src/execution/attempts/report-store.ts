import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type AgentMessage, LIMITS, Refusal, type StepRecord, taskErrorSchema } from '#protocol';
import { TOO_MANY_STEPS } from '#protocol/replay/step-rules';
import {
  type AttemptReport,
  ProgramJournal,
  type ReportCounts,
  TaskLifecycle,
  type TaskRow,
  TaskWrites,
  Violation,
} from '../../engine/index.js';
import {
  isAppended,
  isReadable,
  MessageFilter,
  type ReportedMessage,
  RequestRecorder,
} from '../dispatch/index.js';

/** An SDK checks the limits only as a step starts, so the steps that are running may pass them. */
const LIMIT_MARGIN = 2;

const stepFailureSchema = z.looseObject({
  message: z.string(),
  taskCode: taskErrorSchema.shape.code.optional(),
});

/** A worker's socket can only drop such a step, whose handler then waits in vain. */
export function assertReadable(messages: AgentMessage[]): void {
  for (const [index, message] of messages.entries()) {
    if (message.type !== 'step' || (message.result === '' && !message.failed)) continue;
    const { result, failed } = message;
    if (isReadable(result, failed) && (!failed || stepFailureSchema.safeParse(JSON.parse(result)).success))
      continue;
    const wanted = failed ? 'the JSON text of {"message": text}' : 'JSON text';
    const problem = `must be ${wanted}, nested at most ${LIMITS.jsonDepth} levels deep`;
    throw Refusal.of('invalid_request', [{ path: `messages[${index}].result`, message: problem }]);
  }
}

/** Without this, a program could stay in its queue for ever by parking after each new step. */
function assertWithinLimits({ stepsEnded, openSteps }: TaskRow, { resultBytes }: ReportCounts): void {
  if (stepsEnded + openSteps > LIMIT_MARGIN * LIMITS.steps || resultBytes > LIMIT_MARGIN * LIMITS.stepBytes)
    throw new Violation(TOO_MANY_STEPS);
}

/** Stores the messages of a program that keeps its own journal. Each is numbered, and a repeat stores nothing. */
@Injectable()
export class ReportStore {
  constructor(
    private readonly journal: ProgramJournal,
    private readonly lifecycle: TaskLifecycle,
    private readonly writes: TaskWrites,
    private readonly requests: RequestRecorder,
  ) {}

  /** `messages` stand for those after the first `sent`, up to `last`. Gives the steps with `undo` that may now run. */
  async store(
    task: TaskRow,
    messages: ReportedMessage[],
    range: { sent: number; last: number },
  ): Promise<StepRecord[]> {
    const asked = messages.filter((reported) => !isAppended(reported));
    let admitted: ReportedMessage[] = [];
    await this.lifecycle.append(messages.filter(isAppended), async (redacted) => {
      admitted = await this.write(task, redacted, asked, range);
      return [];
    });
    const begun: StepRecord[] = [];
    await this.requests.record(admitted, (step) => begun.push(step));
    return begun;
  }

  /** Gives those of `asked` that are within the limits, repeats too, since they are stored only after this commit. */
  private write(
    task: TaskRow,
    reports: AttemptReport[],
    asked: ReportedMessage[],
    { sent, last }: { sent: number; last: number },
  ): Promise<ReportedMessage[]> {
    return this.journal.withOwnJournal(task, async ({ tx, counts }, own) => {
      if (sent > own.received) {
        const why = `sent: only ${own.received} messages have arrived. Send a request once the one before it is answered.`;
        throw new Refusal('conflict', why);
      }
      const filter = new MessageFilter(own.messages);
      const fresh = reports.filter(({ report, message }) => report > own.received && filter.admits(message));
      own.received = Math.max(own.received, last);
      for (const { message } of fresh) if (message.type === 'step') own.resultBytes += message.result.length;
      assertWithinLimits(task, own);
      // A command's worker numbers the lines of its stderr upwards from 1, so these are negative, and rise too.
      counts.reports += fresh.length;
      await this.writes.appendWithin(
        tx.sql,
        fresh.map((each, index) => ({ ...each, report: index - counts.reports })),
      );
      return asked.filter(({ message }) => filter.admits(message));
    });
  }
}
