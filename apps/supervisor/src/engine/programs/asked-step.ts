import type { AttemptStep, StepRecord } from '#protocol';
import type { TreeTransaction } from '../tasks/state/index.js';
import type { TaskRow } from '../tasks/store/index.js';
import { type Ask, type Counts, PASS_OPEN_WAITS, READ_ASK, SAVE_ASK } from './ask-sql.js';
import { viewOf, waitingStep } from './step-view.js';

/** A running attempt, under its tree's lock. Changes to `counts` are saved with the transaction. */
export interface LockedAttempt {
  tx: TreeTransaction;
  task: TaskRow;
  counts: Counts;
}

/** One step that a program asks for, within one transaction. */
export class AskedStep {
  private constructor(
    readonly attempt: LockedAttempt,
    readonly ask: Ask,
    readonly record: StepRecord | undefined,
  ) {}

  static async read(
    attempt: LockedAttempt,
    name: string,
    record: StepRecord | undefined,
  ): Promise<AskedStep> {
    const { tx, task, counts } = attempt;
    const [known] = await tx.sql.run<Ask>(READ_ASK, [task.id, name]);
    if (known?.attempt === task.attempt) return new AskedStep(attempt, known, record);
    const ask: Ask = {
      name,
      attempt: task.attempt,
      state: 'asked',
      index: counts.asks++,
      givenAt: null,
      askedAfter: record?.askedAfter ?? counts.given,
      hasBegun: false,
      requestKey: null,
      openUntil: (record && known?.openUntil) ?? null,
    };
    return new AskedStep(attempt, ask, record);
  }

  /** For a step that the record lacks. */
  async start(): Promise<void> {
    const { tx, task, counts } = this.attempt;
    if (counts.givenWait > 0)
      await tx.sql.run(PASS_OPEN_WAITS, [task.id, task.attempt, counts.givenWait, this.ask.name]);
  }

  async run(): Promise<void> {
    if (this.ask.state === 'running') return;
    await this.start();
    Object.assign(this.ask, { state: 'running', hasBegun: true });
  }

  /** A wait that lost a race stays open until the program is as far as it first was, so the race keeps its winner. */
  async answer(record: StepRecord): Promise<AttemptStep> {
    const { ask } = this;
    if (record.position !== null && !(await this.isWithheld())) return this.give(record, record.position);
    ask.state = record.position === null ? 'open' : 'passed';
    return waitingStep(record);
  }

  async save(): Promise<void> {
    const { tx, task } = this.attempt;
    const { name, attempt, state, index, givenAt, askedAfter, hasBegun, requestKey, openUntil } = this.ask;
    const values = [name, attempt, state, index, givenAt, askedAfter, hasBegun, requestKey, openUntil];
    await tx.sql.run(SAVE_ASK, [task.id, ...values]);
  }

  private async isWithheld(): Promise<boolean> {
    const { tx, task } = this.attempt;
    if (this.ask.openUntil === null) return false;
    const [later] = await tx.sql.run<Ask>(READ_ASK, [task.id, this.ask.openUntil]);
    return later !== undefined && later.attempt < task.attempt;
  }

  private give(record: StepRecord, position: number): AttemptStep {
    const { ask } = this;
    const { counts } = this.attempt;
    if (ask.state !== 'given' && record.kind !== 'patch') {
      counts.given = Math.max(counts.given, position);
      if (record.kind !== 'step' && record.kind !== 'detach')
        counts.givenWait = Math.max(counts.givenWait, position);
      counts.resultBytes += record.result?.length ?? 0;
      ask.givenAt = counts.asks;
    }
    ask.state = 'given';
    return viewOf(record);
  }
}
