import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import {
  type AttemptStep,
  type BeginStep,
  type BegunStep,
  Refusal,
  type StepDone,
  type StepEnd,
  type StepFailure,
  type StepRecord,
} from '#protocol';
import { plainViewOf } from '#protocol/annotated-result';
import { StepKeys } from '#protocol/replay/step-keys';
import { PREFACES } from '#protocol/replay/step-rules';
import { shorten } from '#util/text';
import { attemptHasEnded, CredentialReads } from '../../access/index.js';
import { AttemptSteps, PastReads, StepReads } from '../steps/index.js';
import { ReportRedactor, TaskWrites } from '../tasks/state/index.js';
import type { TaskRow } from '../tasks/store/index.js';
import type { AskedStep } from './asked-step.js';
import { ProgramJournal } from './program-journal.js';

type Ending = Pick<StepDone, 'result' | 'failed'>;

const failedWith = (failure: StepFailure): Ending => ({ failed: true, result: JSON.stringify(failure) });

const isSame = ({ outcome, result = '' }: StepRecord, ending: Ending) =>
  (outcome === 'failed') === ending.failed &&
  isDeepStrictEqual(plainViewOf(result), JSON.parse(ending.result));

/** The steps whose work a program does itself. */
@Injectable()
export class ProgramSteps {
  constructor(
    private readonly journal: ProgramJournal,
    private readonly steps: StepReads,
    private readonly attemptSteps: AttemptSteps,
    private readonly pasts: PastReads,
    private readonly writes: TaskWrites,
    private readonly redactor: ReportRedactor,
    private readonly credentials: CredentialReads,
  ) {}

  async begin(task: TaskRow, name: string, { undo, seen }: BeginStep): Promise<AttemptStep | BegunStep> {
    const recorded = await this.journal.ask<AttemptStep | undefined>(
      { task, name, kind: 'step', seen },
      {
        ifRecorded: (step, record) => step.answer(record),
        ifNew: (step) => step.run().then(() => undefined),
      },
    );
    if (recorded) return recorded;
    const { id: taskId, rootId, attempt } = task;
    if (undo && !(await this.attemptSteps.begin({ taskId, rootId, attempt, name }))) throw attemptHasEnded();
    return { idempotencyKey: (await this.keysOf(task)).of(name) };
  }

  async store(task: TaskRow, name: string, end: StepEnd): Promise<AttemptStep> {
    const inName = await this.credentials.objectionTo(task.id, () => JSON.stringify(name), 'name');
    if (inName) throw new Refusal('invalid_input', inName);
    const { ending, refusal } = await this.endingOf(task, name, end);
    const stored = await this.journal.withStep({ task, name, kind: 'step' }, async (step) => {
      if (step.record && !isSame(step.record, ending))
        throw new Refusal('conflict', `The step "${name}" has already been stored with another result.`);
      // Work that was done without asking would be done again in every attempt.
      if (!step.ask.hasBegun) {
        const first = task.undoes
          ? 'The task is being undone, so take it from POST /v1/attempt/undo'
          : 'Ask with `begin`';
        throw new Refusal(
          'conflict',
          `The step "${name}" has not begun in this attempt. ${first} before its work.`,
        );
      }
      return step.answer(step.record ?? (await this.append(step, ending)));
    });
    if (refusal) throw refusal;
    return stored;
  }

  async keysOf(task: TaskRow): Promise<StepKeys> {
    const past = task.wasUndone ? await this.pasts.of({ taskId: task.id, replayerId: task.id }) : undefined;
    // 0.1.0 gave programs no keys, so none has to keep its plain ones.
    return new StepKeys({
      task,
      keySeed: task.keySeed ?? undefined,
      past: past && { ...past, hasPlainKeys: false },
    });
  }

  /** A result that holds a credential has had its effect, so its refusal is stored as the step's failure. */
  private async endingOf(task: TaskRow, name: string, { result, error }: StepEnd) {
    if (error !== undefined) {
      const fields = typeof error === 'string' ? { message: error } : error;
      const failed = failedWith({ ...fields, message: shorten(fields.message) });
      const message = { type: 'step', name, ms: 0, ...failed } as const;
      const [redacted] = await this.redactor.ofReports([{ task, report: 0, message }]);
      return { ending: redacted?.message as StepDone };
    }
    const json = JSON.stringify(result);
    const objection = await this.credentials.objectionTo(task.id, () => json, 'result');
    if (!objection) return { ending: { result: json, failed: false } };
    const message = PREFACES.result(name) + objection;
    return {
      ending: failedWith({ taskCode: 'invalid_output', message, retryable: false }),
      refusal: new Refusal('invalid_input', message),
    };
  }

  private async append(step: AskedStep, { result, failed }: Ending): Promise<StepRecord> {
    const { tx, task, counts } = step.attempt;
    const { name, askedAfter, runningMs } = step.ask;
    const message = { type: 'step', name, result, failed, askedAfter, ms: runningMs ?? 0 } as const;
    await this.writes.appendWithin(tx.sql, [{ task, report: -++counts.reports, message }]);
    tx.changes.stepped.push(task);
    const record = await this.steps.named(task.id, name, tx.sql);
    if (!record) throw attemptHasEnded();
    return record;
  }
}
