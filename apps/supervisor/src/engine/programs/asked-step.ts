import type { AttemptStep, StepKind, StepRecord } from '#protocol';
import type { TreeTransaction } from '../tasks/state/index.js';
import type { TaskRow } from '../tasks/store/index.js';
import {
  type Ask,
  type Counts,
  EARLIER_RIVAL,
  NOT_RACING,
  PASS_OPEN_WAITS,
  READ_ASK,
  SAVE_ASK,
} from './ask-sql.js';
import { viewOf, waitingStep } from './step-view.js';

const ANY_POSITION = 2 ** 31 - 1;

const canRace = (kind: StepKind) => !NOT_RACING.includes(kind);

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
      race: record && known && known.race !== 'deferred' ? known.race : null,
    };
    return new AskedStep(attempt, ask, record);
  }

  /** For a wait that the record lacks. To open several in a row is not yet to go on without them. */
  open(): Promise<void> {
    return this.passWaits(this.attempt.counts.givenWait);
  }

  async run(): Promise<void> {
    await this.passWaits(ANY_POSITION);
    Object.assign(this.ask, { state: 'running', hasBegun: true });
  }

  /**
   * A race keeps its winner, in whatever order the program asks. So a wait is called open, once, if a rival has ended
   * before it, and also until the program is as far as it went without it.
   */
  async answer(record: StepRecord): Promise<AttemptStep> {
    const { ask } = this;
    const { position } = record;
    if (await this.isWithheld()) ask.state = 'passed';
    else if (position === null) ask.state = 'open';
    else if (await this.hasEarlierRival(record, position))
      Object.assign(ask, { state: 'open', race: 'deferred' });
    else return this.give(record, position);
    return waitingStep(record);
  }

  async save(): Promise<void> {
    const { tx, task } = this.attempt;
    const { name, attempt, state, index, givenAt, askedAfter, hasBegun, ...ofWait } = this.ask;
    const values = [name, attempt, state, index, givenAt, askedAfter, hasBegun];
    await tx.sql.run(SAVE_ASK, [task.id, ...values, ofWait.requestKey, ofWait.openUntil, ofWait.race]);
  }

  private async passWaits(openedBefore: number): Promise<void> {
    const { tx, task, counts } = this.attempt;
    await tx.sql.run(PASS_OPEN_WAITS, [task.id, task.attempt, openedBefore, this.ask.name, counts.givenWait]);
  }

  private async isWithheld(): Promise<boolean> {
    const { tx, task } = this.attempt;
    if (this.ask.openUntil === null) return false;
    const [later] = await tx.sql.run<Ask>(READ_ASK, [task.id, this.ask.openUntil]);
    return later !== undefined && later.attempt < task.attempt;
  }

  private async hasEarlierRival({ kind }: StepRecord, position: number): Promise<boolean> {
    const { tx, task } = this.attempt;
    const { askedAfter, race, openUntil } = this.ask;
    if (!canRace(kind) || race || openUntil !== null || position <= askedAfter + 1) return false;
    return (await tx.sql.run(EARLIER_RIVAL, [task.id, task.attempt, askedAfter, position])).length > 0;
  }

  private give(record: StepRecord, position: number): AttemptStep {
    const { ask } = this;
    const { counts } = this.attempt;
    if (ask.state !== 'given' && record.kind !== 'patch') {
      counts.given = Math.max(counts.given, position);
      if (canRace(record.kind)) counts.givenWait = Math.max(counts.givenWait, position);
      counts.resultBytes += record.result?.length ?? 0;
      ask.givenAt = counts.asks;
    }
    ask.state = 'given';
    return viewOf(record);
  }
}
