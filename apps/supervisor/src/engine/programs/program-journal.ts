import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { type Outcome, Refusal, type StepKind, type StepRecord, type TaskPast } from '#protocol';
import { needsPosition, Replay } from '#protocol/replay/replay';
import { conflict, divergedAt, kindViolation, limitViolation, usedTwice } from '#protocol/replay/step-rules';
import { attemptHasEnded } from '../../access/index.js';
import { Database } from '../../platform/index.js';
import { PastReads, StepReads } from '../steps/index.js';
import { REPOSITION_STEPS } from '../steps/store/index.js';
import { TaskLifecycle, TreeTransactions } from '../tasks/state/index.js';
import type { TaskRow } from '../tasks/store/index.js';
import {
  type Ask,
  type Counts,
  NO_COUNTS,
  NOTE_SEEN,
  READ_ASKS,
  READ_COUNTS,
  type ReportCounts,
  RESULT_BYTES,
  SAVE_COUNTS,
} from './ask-sql.js';
import { AskedStep, type LockedAttempt } from './asked-step.js';

/** How long a request waits for another branch of the program to ask for a recorded step. */
export const HOLD_MS = { least: 3000, most: 60_000, poll: 100 };
const LOSSES_BEFORE_CONFLICT = 3;

/** Ends the attempt. Whatever its transaction has written is rolled back. */
export class Violation extends Error {
  constructor(readonly outcome: Outcome) {
    super(outcome.kind === 'failed' ? outcome.error.message : 'message' in outcome ? outcome.message : '');
  }
}

export interface StepRequest {
  task: TaskRow;
  name: string;
  kind: StepKind;
  seen?: number;
}

/**
 * A loop or a thread that reused a name would skip its work. But this may also be a request that was sent again after its
 * answer was lost, which is no failure. So the program starts over, unless that has happened before.
 */
function reuseOf({ task, name }: StepRequest): Violation {
  const message = usedTwice(name);
  return new Violation(task.losses < LOSSES_BEFORE_CONFLICT ? { kind: 'lost', message } : conflict(message));
}

interface Answers<Answer> {
  ifRecorded: (step: AskedStep, record: StepRecord) => Promise<Answer>;
  ifNew: (step: AskedStep) => Promise<Answer>;
}

/** A task's record, and how far the running attempt has asked for it. */
export interface ProgramReplay {
  replay: Replay;
  steps: StepRecord[];
  past?: TaskPast;
  /** Of all attempts. */
  asks: Ask[];
}

/** Holds a program to the SDK's rules of replay: a new step starts only once every recorded one has been asked for. */
@Injectable()
export class ProgramJournal {
  constructor(
    private readonly database: Database,
    private readonly trees: TreeTransactions,
    private readonly steps: StepReads,
    private readonly pasts: PastReads,
    private readonly lifecycle: TaskLifecycle,
  ) {}

  /** `seen` is the position up to which the program has read the record by itself. */
  async locked<Result>(
    task: TaskRow,
    seen: number | undefined,
    work: (attempt: LockedAttempt) => Result | Promise<Result>,
  ): Promise<Result> {
    try {
      return await this.trees.run(async (tx) => {
        await tx.lock([task.rootId]);
        const [row] = await tx.sql.run<{ counts: Counts | null }>(READ_COUNTS, [task.id, task.attempt]);
        if (!row) throw attemptHasEnded();
        const attempt = { tx, task, counts: { ...NO_COUNTS, endedBefore: task.stepsEnded, ...row.counts } };
        if (seen) await noteSeen(attempt, seen);
        const result = await work(attempt);
        await tx.sql.run(SAVE_COUNTS, [task.id, task.attempt, JSON.stringify(attempt.counts)]);
        return result;
      });
    } catch (error) {
      throw error instanceof Violation ? await this.stop(task, error) : error;
    }
  }

  /** As `locked`, for a program that keeps its own journal, which is noted. */
  withOwnJournal<Result>(
    task: TaskRow,
    work: (attempt: LockedAttempt, counts: ReportCounts) => Result | Promise<Result>,
  ): Promise<Result> {
    return this.locked(task, undefined, async (attempt) => {
      const { tx, counts } = attempt;
      if (!counts.ownJournal) {
        const [stored] = await tx.sql.run<{ bytes: number }>(RESULT_BYTES, [task.id]);
        counts.ownJournal = { received: 0, resultBytes: stored?.bytes ?? 0, messages: {} };
      }
      return work(attempt, counts.ownJournal);
    });
  }

  /** Notes that the program has asked for the step, whether or not that may start. */
  withStep<Result>(request: StepRequest, work: (step: AskedStep) => Promise<Result>): Promise<Result> {
    return this.locked(request.task, request.seen, async (attempt) => {
      const step = await AskedStep.read(attempt, request.name, await this.recordOf(attempt, request));
      const violation = !step.record && limitViolation(attempt.counts.asks, attempt.counts.resultBytes);
      if (violation) throw new Violation(violation);
      const result = await work(step);
      await step.save();
      return result;
    });
  }

  /** A new step is held until it may start. If it never may, the task diverges and the request is refused. */
  async ask<Answer>(request: StepRequest, { ifRecorded, ifNew }: Answers<Answer>): Promise<Answer> {
    const answer = (step: AskedStep) => (step.record ? ifRecorded(step, step.record) : ifNew(step));
    const first = await this.withStep(request, async (step) => {
      if (step.ask.state === 'running' || step.ask.state === 'given') throw reuseOf(request);
      const isHeld = !step.record && !step.attempt.counts.isCaughtUp;
      return isHeld ? undefined : { answer: await answer(step) };
    });
    if (first) return first.answer;
    const isCaughtUp = await this.hold(request);
    return this.withStep(request, (step) => {
      if (step.ask.state === 'running') throw reuseOf(request);
      step.attempt.counts.isCaughtUp ||= isCaughtUp;
      return answer(step);
    });
  }

  async countsOf({ id, attempt }: TaskRow): Promise<Counts> {
    const [row] = await this.database.run<{ counts: Counts | null }>(READ_COUNTS, [id, attempt]);
    return row?.counts ?? NO_COUNTS;
  }

  async replayOf(task: TaskRow): Promise<ProgramReplay> {
    const { id: taskId, stepsSeen } = task;
    const [steps, past] = await Promise.all([
      this.steps.since({ taskId, position: 0, withOpen: true }),
      this.pasts.of({ taskId, replayerId: taskId }),
    ]);
    const replay = new Replay({ steps, stepsSeen, past });
    return { replay, steps, past, asks: await this.noteAsks(task, replay) };
  }

  /** Ends the attempt, and gives the refusal that tells its program so. */
  async stop(task: TaskRow, { outcome, message }: Violation): Promise<Refusal> {
    await this.lifecycle.interruptAttempt(task, outcome);
    return new Refusal('conflict', message);
  }

  private async recordOf({ tx, task }: LockedAttempt, { name, kind }: StepRequest) {
    const record = await this.steps.named(task.id, name, tx.sql);
    if (!record) return undefined;
    // A program's code may have changed unseen, so this is taken for a deploy.
    const violation = kindViolation(record, kind, 'unknown');
    if (violation) throw new Violation(violation);
    if (record.position === null && record.outcome)
      throw new Refusal('conflict', `The name "${name}" is taken.`);
    if (record.position === null || !needsPosition(record)) return record;
    await tx.sql.runFor(REPOSITION_STEPS, [{ taskId: task.id, attempt: task.attempt, name }]);
    return this.steps.named(task.id, name, tx.sql);
  }

  /** Says whether the whole record has been asked for. */
  private async hold({ task, name }: StepRequest): Promise<boolean> {
    const since = performance.now();
    const { replay, asks } = await this.replayOf(task);
    // Steps that the record has may depend on one that is being retried, as the next in a pool does.
    if (replay.isRetried(name)) return !replay.firstUnasked;
    for (const ask of asks)
      if (ask.attempt === task.attempt && ask.state === 'running') replay.takeSubstitute();
    for (let missing = replay.firstUnasked; missing; missing = replay.firstUnasked) {
      if (replay.takeSubstitute()) return false;
      const patienceMs = Math.min(
        HOLD_MS.least + (missing.beganAfterMs ?? 0),
        HOLD_MS.most,
        task.timeoutMs / 2,
      );
      if (performance.now() - since > patienceMs)
        throw await this.stop(task, new Violation(divergedAt(missing, `asked for "${name}"`)));
      await sleep(HOLD_MS.poll);
      await this.noteAsks(task, replay);
    }
    return true;
  }

  private async noteAsks(task: TaskRow, replay: Replay): Promise<Ask[]> {
    const asks = await this.database.run<Ask>(READ_ASKS, [task.id]);
    for (const { name, attempt } of asks) if (attempt === task.attempt) replay.noteAsked(name);
    return asks;
  }
}

async function noteSeen({ tx, task, counts }: LockedAttempt, seen: number): Promise<void> {
  if (seen <= counts.seen) return;
  counts.seen = seen;
  for (const added of await tx.sql.run<Counts>(NOTE_SEEN, [task.id, task.attempt, counts.asks, seen])) {
    counts.asks += added.asks;
    counts.resultBytes += added.resultBytes;
    counts.given = Math.max(counts.given, added.given);
    counts.givenWait = Math.max(counts.givenWait, added.givenWait);
  }
}
