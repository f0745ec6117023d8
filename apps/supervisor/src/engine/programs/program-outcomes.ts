import { Injectable } from '@nestjs/common';
import { type FailedOutcome, type Outcome, Refusal } from '#protocol';
import { failure } from '#protocol/failure';
import { conflict, divergedAt, divergenceAt, MAX_REPORTED_WAITS } from '#protocol/replay/step-rules';
import { TaskReads } from '../tasks/read/index.js';
import type { TaskRow } from '../tasks/store/index.js';
import { type Ask, type Counts, MAKE_WAITS_DUE } from './ask-sql.js';
import { withVerdict } from './program-failure.js';
import { ProgramJournal, type ProgramReplay } from './program-journal.js';
import { isUndo, ProgramUndo } from './program-undo.js';

type Success = Extract<Outcome, { kind: 'succeeded' }>;

/** Where an attempt stands. `asks` are only its own. */
interface Standing extends ProgramReplay {
  counts: Counts;
}

/** Only its journal knows whether it got through its record, so an exit with the code 0 is no success. */
const NO_OUTCOME = failure(
  'agent_error',
  'The program read GET /v1/attempt/record, and ended without POST /v1/attempt/outcome.',
  true,
);

const isCalledOpen = (state: Ask['state']) => state === 'open' || state === 'passed';

/**
 * Of the waits that have ended and were called open, those that a program must be parking for. A race's loser is the
 * last resort, since to give that may change the winner.
 */
function dueAmong(ungiven: Ask[], asks: Ask[], isAnyOpen: boolean): Ask[] {
  if (asks.some(({ state }) => state === 'open'))
    return ungiven.filter(({ state, race }) => state === 'open' && race === 'deferred');
  const unraced = ungiven.filter(({ race }) => race !== 'lost');
  return unraced.length > 0 || isAnyOpen ? unraced : ungiven;
}

function afterSuccess(outcome: Success, { replay, asks, counts }: Standing): Outcome {
  const missing = replay.allUnasked.find(({ isBinding }) => isBinding);
  if (missing) return divergedAt(missing, 'returned');
  const running = asks.find(({ state }) => state === 'running');
  if (running)
    return conflict(
      `The program gave its output before it had stored the step "${running.name}", which had begun.`,
    );
  // To many clients a 202 is a success, and its empty result would pass for a refused approval.
  const awaited = asks.find(({ state, askedAfter }) => isCalledOpen(state) && askedAfter >= counts.givenWait);
  if (awaited) {
    return conflict(
      `The program gave its output while it was waiting for "${awaited.name}". After a 202, send {"parked": true} to /v1/attempt/result, or ask again.`,
    );
  }
  const unread = asks.filter(
    ({ name, state }) => state !== 'given' && replay.recordOf(name)?.kind === 'signal',
  );
  return { ...outcome, unreadWaits: unread.map(({ name }) => name) };
}

function afterFailure(outcome: FailedOutcome, cause: string | undefined, standing: Standing): Outcome {
  const { replay, asks, counts, past } = standing;
  const failed = { ...outcome, given: counts.given };
  const missing = replay.lacksOrderedStep && replay.firstUnasked;
  if (!missing) return withVerdict(failed, cause, asks, replay);
  // Earlier attempts got further, so this one knows too little to say what a retry should run again.
  return {
    ...failed,
    divergence: past?.code === 'changed' ? divergenceAt(missing, 'failed', undefined) : undefined,
  };
}

/** Checks how a program has ended against what it has asked for, as the SDK's journal does for a handler. */
@Injectable()
export class ProgramOutcomes {
  constructor(
    private readonly journal: ProgramJournal,
    private readonly undo: ProgramUndo,
    private readonly tasks: TaskReads,
  ) {}

  /** `cause` is the step that the program blames for a failure. An attempt that has ended keeps the outcome given. */
  async conclude(
    begun: TaskRow,
    outcome: Outcome,
    { seen, cause }: { seen?: number; cause?: string } = {},
  ): Promise<Outcome> {
    const isOwn =
      outcome.kind === 'succeeded' || (outcome.kind === 'failed' && outcome.error.code === 'agent_error');
    const task = isOwn ? await this.tasks.find(begun.id) : undefined;
    if (task?.state !== 'running' || task.attempt !== begun.attempt) return outcome;
    const { asks, ownJournal } = await this.journal.countsOf(task);
    if (ownJournal) return outcome.kind === 'failed' ? outcome : NO_OUTCOME;
    const hasRecord = task.stepsEnded + task.openSteps > 0 || task.hasUndo || isUndo(task);
    if (!hasRecord && asks === 0) return outcome;
    try {
      const standing = await this.standingOf(task, seen);
      const failed = outcome.kind === 'failed' ? outcome : undefined;
      if (isUndo(task)) return await this.undo.conclude(task, standing.counts.isDismissed, failed);
      return failed ? afterFailure(failed, cause, standing) : afterSuccess(outcome as Success, standing);
    } catch (error) {
      if (error instanceof Refusal && error.code === 'unauthorized') return outcome;
      throw error;
    }
  }

  /** A wait that has ended since the program was told otherwise makes the task run again at once. */
  async park(task: TaskRow, seen: number | undefined): Promise<Outcome> {
    const standing = await this.standingOf(task, seen);
    const { replay, steps, asks, counts } = standing;
    if (isUndo(task)) return this.undo.conclude(task, counts.isDismissed);
    const running = asks.find(({ state }) => state === 'running');
    if (running)
      throw new Refusal(
        'conflict',
        `The step "${running.name}" has begun, and would run again. Store it first.`,
      );

    const open = steps.filter(({ name, position }) => position === null && replay.wasAsked(name));
    const ungiven = asks.filter(({ name, state }) => isCalledOpen(state) && replay.recordOf(name)?.outcome);
    if (open.length + ungiven.length === 0)
      throw new Refusal('conflict', 'The program waits for nothing. Open a wait before it parks.');
    const due = dueAmong(ungiven, asks, open.length > 0).map(({ name }) => name);
    await this.journal.locked(task, undefined, ({ tx }) => tx.sql.run(MAKE_WAITS_DUE, [task.id, due]));

    const isNew = ({ name }: Ask) => (replay.recordOf(name)?.position ?? 0) > counts.endedBefore;
    const mayGoOn = due.length > 0 || ungiven.some(isNew);
    const missing = replay.lacksOrderedStep && replay.firstUnasked;
    if (missing && !mayGoOn) return divergedAt(missing, 'parked');
    const waits = open.slice(0, MAX_REPORTED_WAITS).map(({ name, kind }) => ({ name, kind }));
    const latest = Math.max(replay.latest, task.stepsEnded);
    return { kind: 'parked', seen: mayGoOn ? latest - 1 : latest, waits };
  }

  private async standingOf(task: TaskRow, seen: number | undefined): Promise<Standing> {
    const counts = await this.journal.locked(task, seen, (attempt) => attempt.counts);
    const { asks, ...rest } = await this.journal.replayOf(task);
    return { ...rest, counts, asks: asks.filter(({ attempt }) => attempt === task.attempt) };
  }
}
