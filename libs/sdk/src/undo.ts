import type { Outcome, TaskRecord } from '#protocol';
import { type AttemptParts, type Handler, HandlerRun } from './handler-run.js';
import type { StepContext } from './journal/step-options.js';
import { PagedMaps } from './paged-maps.js';

/**
 * One attempt of a task that undoes another, its origin. It replays the origin's handler, which starts nothing, to collect
 * the `undo` functions. Then it runs them as steps of its own, last first.
 */
export class Undo {
  readonly run: HandlerRun;
  private readonly replay: HandlerRun;

  constructor(
    handler: Handler,
    private readonly origin: TaskRecord,
    private readonly parts: AttemptParts,
  ) {
    this.run = new HandlerRun({ run: () => this.undoAll() }, parts.assignment, parts);
    this.replay = new HandlerRun(handler, origin, parts, { isReadOnly: true, outer: this.run });
  }

  private async undoAll(): Promise<null> {
    const { steps } = this.run;
    const plan = this.origin.past?.undoable.toReversed() ?? [];
    const left = plan.filter(({ name, hasChildren }) => !hasChildren && !steps.isRecorded(name));
    if (left.length > 0) await this.collect(left.map(({ name }) => name));
    for (const { name, hasChildren } of plan)
      await (hasChildren ? steps.wait('undo', name, {}) : this.undoStep(name));
    return null;
  }

  /** The replay goes as far as the record does, since an `undo` may use the results of its own step and of later ones. */
  private async collect(names: string[]): Promise<void> {
    const { origin, parts, replay } = this;
    const maps = new PagedMaps(origin.task.id, parts.openClient, parts.signal);
    const outcome = await maps.afterReading(origin.steps, () => replay.start());
    const missing = names.find((name) => !replay.steps.undos.has(name));
    if (missing !== undefined) this.run.journal.end(this.outcomeWithout(missing, outcome));
  }

  private outcomeWithout(step: string, replayed: Outcome): Outcome {
    const diverged = (why: string): Outcome => ({
      kind: 'diverged',
      step,
      message: `The step "${step}" cannot be undone. ${why}`,
    });
    if (this.replay.journal.replay.wasAsked(step)) return diverged('The code gives it no `undo` any more.');
    if (replayed.kind === 'diverged') return diverged(replayed.message);
    if (replayed.kind === 'lost') return replayed;
    if (replayed.kind !== 'failed') return diverged('The handler does not reach it.');
    // The code between steps may fail now and then, as in any attempt.
    const { error, divergence } = replayed;
    const message = `The replay that collects the undo of "${step}" failed: ${error.message}`;
    return { kind: 'failed', error: { ...error, message }, retryable: true, divergence };
  }

  private undoStep(name: string): Promise<void> {
    const { steps, journal, codec } = this.replay;
    const record = journal.replay.recordOf(name);
    const stepKey = steps.keys.of(name);
    const undo = async (context: StepContext) => {
      const value = record?.outcome === 'succeeded' ? codec.decodeValue(record) : undefined;
      await steps.undos.get(name)?.(value, { ...context, stepKey });
    };
    return this.run.steps.run(name, undo, undefined, steps.keys.ofUndo(name));
  }
}
