import { Injectable } from '@nestjs/common';
import { type AttemptStep, type Outcome, Refusal, type StepRecord, type StepToUndo } from '#protocol';
import { failure } from '#protocol/failure';
import { Database } from '../../platform/index.js';
import { StepReads, WaitOpener } from '../steps/index.js';
import { NEXT_TO_UNDO, OWN_STEP_TO_UNDO } from '../steps/store/index.js';
import { TaskReads } from '../tasks/read/index.js';
import type { TaskRow } from '../tasks/store/index.js';
import { ProgramJournal, Violation } from './program-journal.js';
import { ProgramSteps } from './program-steps.js';
import { failureOf, viewOf } from './step-view.js';

export type UndoTask = TaskRow & { undoes: string };

export const isUndo = (task: TaskRow): task is UndoTask => task.undoes !== null;

type Next = { name: string } & ({ turn: 'program' | 'children' } | { turn: 'failed'; outcome: Outcome });

function failureAt(record: StepRecord): Outcome {
  const { taskCode, message, retryable } = failureOf(record);
  return {
    ...failure(taskCode ?? 'agent_error', message, !taskCode && retryable !== false),
    redo: [record.name],
  };
}

/** Leads a program through the undo of its origin, last step first. The supervisor undoes the children in between. */
@Injectable()
export class ProgramUndo {
  constructor(
    private readonly database: Database,
    private readonly journal: ProgramJournal,
    private readonly programSteps: ProgramSteps,
    private readonly steps: StepReads,
    private readonly tasks: TaskReads,
    private readonly opener: WaitOpener,
  ) {}

  /** A program may replay its origin, to get back what its undos need. */
  async replay({ undoes }: UndoTask, name: string): Promise<AttemptStep> {
    const record = await this.steps.named(undoes, name);
    if (record?.position) return viewOf(record);
    const why = `The task is being undone, so "${name}" cannot begin. Ask POST /v1/attempt/undo what to undo.`;
    throw new Refusal('conflict', why);
  }

  /** Undefined when the program has nothing more to do in this attempt. */
  async takeNext(task: UndoTask): Promise<StepToUndo | undefined> {
    const next = await this.advance(task);
    if (next?.turn === 'failed') throw await this.journal.stop(task, new Violation(next.outcome));
    if (next?.turn !== 'program') {
      await this.journal.locked(task, undefined, ({ counts }) => (counts.isDismissed = true));
      return undefined;
    }
    const { name } = next;
    await this.journal.withStep({ task, name, kind: 'step' }, (step) => step.run());
    const keys = await this.programSteps.keysOf(await this.tasks.get(task.undoes, task.tenant));
    const record = await this.steps.named(task.undoes, name);
    const result = record?.outcome === 'succeeded' ? viewOf(record).result : undefined;
    return { name, result, stepKey: keys.of(name), idempotencyKey: keys.ofUndo(name) };
  }

  async needsProgram({ id, undoes }: UndoTask): Promise<boolean> {
    return (await this.database.run(OWN_STEP_TO_UNDO, [id, undoes])).length > 0;
  }

  /** The record says how an undo's attempt ends. `own` is the program's failure, if it has failed. */
  async conclude(task: UndoTask, isDismissed = false, own?: Outcome): Promise<Outcome> {
    const next = await this.advance(task);
    if (!next) return { kind: 'succeeded', output: 'null' };
    if (next.turn === 'failed') return next.outcome;
    const { name, turn } = next;
    if (turn === 'children' || isDismissed) {
      const { stepsEnded: seen } = await this.tasks.get(task.id, task.tenant);
      return { kind: 'parked', seen, waits: turn === 'children' ? [{ name, kind: 'undo' }] : [] };
    }
    if (own) return own;
    const message = `The step "${name}" cannot be undone. The program ended without taking it from POST /v1/attempt/undo and storing it.`;
    return { kind: 'diverged', step: name, message };
  }

  private async advance(task: UndoTask): Promise<Next | undefined> {
    const [next] = await this.database.run<{ name: string; hasChildren: boolean }>(NEXT_TO_UNDO, [
      task.id,
      task.undoes,
    ]);
    if (!next) return undefined;
    const { name, hasChildren } = next;
    if (hasChildren)
      await this.opener.open([{ task, wait: { type: 'wait', name, kind: 'undo', request: '{}' } }]);
    const record = await this.steps.named(task.id, name);
    if (record?.outcome === 'succeeded') return this.advance(task);
    if (record?.outcome) return { name, turn: 'failed', outcome: failureAt(record) };
    return { name, turn: hasChildren ? 'children' : 'program' };
  }
}
