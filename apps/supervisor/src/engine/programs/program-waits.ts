import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { type AttemptStep, Refusal, type StepRecord, type WaitRequest } from '#protocol';
import { changedMap, usedTwice } from '#protocol/replay/step-rules';
import { attemptHasEnded } from '../../access/index.js';
import { Codec } from '../../platform/index.js';
import { TreeWatchers } from '../events/index.js';
import { StepReads, WaitOpener } from '../steps/index.js';
import { COUNT_MAP_RESULTS } from '../steps/store/index.js';
import type { TaskRow } from '../tasks/store/index.js';
import type { AskedStep } from './asked-step.js';
import { HOLD_MS, ProgramJournal, type StepRequest, Violation } from './program-journal.js';
import { viewOf } from './step-view.js';

interface Answer {
  step: AttemptStep;
  /** It has ended, but an earlier attempt went on without it, and another branch may be about to do the same. */
  isHeld: boolean;
  /** It has ended, but a rival ended first. */
  isDeferred: boolean;
}

/** As the SDK sends it. */
function requestOf({ kind, request = {} }: WaitRequest): string {
  return JSON.stringify(kind === 'call' || kind === 'detach' ? { tasks: [request] } : request);
}

async function assertSameLength(
  { attempt, ask }: AskedStep,
  record: StepRecord,
  tasks: unknown,
): Promise<void> {
  const { name, kind, outcome, rule, isPaged } = record;
  if (kind !== 'map' || !outcome || rule === 'skipped' || !Array.isArray(tasks) || ask.state === 'given')
    return;
  const [paged] = isPaged
    ? await attempt.tx.sql.run<{ count: number }>(COUNT_MAP_RESULTS, [attempt.task.id, name])
    : [];
  const count = paged?.count ?? (viewOf(record).result as unknown[] | null)?.length ?? tasks.length;
  if (count !== tasks.length) throw new Violation(changedMap(name, count, tasks.length));
}

/** The steps that the supervisor does for a program: waits, children and patches. */
@Injectable()
export class ProgramWaits {
  constructor(
    private readonly journal: ProgramJournal,
    private readonly opener: WaitOpener,
    private readonly steps: StepReads,
    private readonly watchers: TreeWatchers,
    private readonly codec: Codec,
  ) {}

  /** Opens the wait if it is new, and gives it once it has ended, or after `waitMs`. */
  async ask(task: TaskRow, name: string, wait: WaitRequest, waitMs: number): Promise<AttemptStep> {
    const request = { task, name, kind: wait.kind, seen: wait.seen };
    const known = wait.kind === 'patch' ? await this.openPatch(request) : await this.open(request, wait);
    const answer = await this.hold(request, wait, known ?? (await this.answerAgain(request, wait)));
    if (answer.step.state !== 'waiting' || answer.isDeferred || waitMs === 0) return answer.step;
    await this.untilEnded(request, performance.now() + waitMs);
    return (await this.answerAgain(request, wait)).step;
  }

  /** Another branch of the program may be on its way to the step that lets a withheld wait be given. */
  private async hold(request: StepRequest, wait: WaitRequest, first: Answer): Promise<Answer> {
    const deadline = performance.now() + HOLD_MS.least;
    let answer = first;
    while (answer.isHeld) {
      if (performance.now() > deadline)
        await this.journal.locked(request.task, undefined, ({ counts }) => (counts.isSequential = true));
      else await sleep(HOLD_MS.poll);
      answer = await this.answerAgain(request, wait);
    }
    return answer;
  }

  /** Gives the step if it was recorded already. */
  private async open(request: StepRequest, wait: WaitRequest): Promise<Answer | undefined> {
    const found = await this.journal.ask<Answer | { askedAfter: number }>(request, {
      ifRecorded: (step, record) => this.answer(step, record, wait),
      ifNew: (step) => step.open().then(() => step.ask),
    });
    if (!('askedAfter' in found)) return found;
    const { task, name } = request;
    const { askedAfter } = found;
    await this.opener.openOrRefuse(task, {
      type: 'wait',
      name,
      kind: wait.kind,
      request: requestOf(wait),
      askedAfter,
    });
    return undefined;
  }

  /** A patch applies unless an earlier attempt has gone beyond this point. */
  private async openPatch({ task, name, seen }: StepRequest): Promise<undefined> {
    if (await this.steps.named(task.id, name)) return;
    if (seen) await this.journal.locked(task, seen, () => undefined);
    const { replay, asks } = await this.journal.replayOf(task);
    // A step that was cut off is in no record.
    const isBehind = asks.some(
      ({ name, attempt, state }) => attempt < task.attempt && state === 'running' && !replay.recordOf(name),
    );
    const request = JSON.stringify({ applies: !replay.hasStepsAhead && !isBehind });
    await this.opener.openOrRefuse(task, { type: 'wait', name, kind: 'patch', request });
  }

  private answerAgain(request: StepRequest, wait: WaitRequest): Promise<Answer> {
    return this.journal.withStep(request, (step) => {
      if (!step.record) throw attemptHasEnded();
      return this.answer(step, step.record, wait);
    });
  }

  /** An open wait may be asked for many times, so only another request shows that its name is used twice. */
  private async answer(step: AskedStep, record: StepRecord, { request }: WaitRequest): Promise<Answer> {
    const { ask, attempt } = step;
    if (request) {
      const key = this.codec.sign(`wait ${attempt.task.id}`, JSON.stringify(request));
      if ((ask.requestKey ??= key) !== key) throw new Refusal('conflict', usedTwice(ask.name));
      await assertSameLength(step, record, request.tasks);
    }
    return {
      step: await step.answer(record),
      isHeld: ask.state === 'passed' && record.position !== null && !attempt.counts.isSequential,
      isDeferred: ask.race === 'deferred',
    };
  }

  private async untilEnded({ task, name }: StepRequest, deadline: number): Promise<void> {
    const watch = this.watchers.watch(task.rootId);
    try {
      do if ((await this.steps.named(task.id, name))?.outcome) return;
      while (performance.now() < deadline && (await watch.next(deadline - performance.now())));
    } finally {
      watch.close();
    }
  }
}
