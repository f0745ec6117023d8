import type { Outcome, StepRecord } from '#protocol';
import type { Patience } from './patience.js';
import type { PendingSteps } from './pending-steps.js';
import type { Replay } from '#protocol/replay/replay';
import { divergenceAt, MAX_REPORTED_WAITS } from '#protocol/replay/step-rules';

const MAX_NAMED_STEPS = 5;

export type HandlerState = 'running' | 'returned' | 'threw';

export type StallAction =
  /** Without `ms`, until the handler does something. */
  | { type: 'wait'; ms?: number }
  | { type: 'pass over'; record: StepRecord }
  | { type: 'fail step'; name: string }
  | { type: 'end'; outcome: Outcome };

/** Decides what to do when the journal has no result to give, and no step is running. */
export class StallPolicy {
  /** A known reason for this replay to differ from the first run. */
  causeOfDivergence?: string;

  constructor(
    private readonly replay: Replay,
    private readonly pending: PendingSteps,
    private readonly patience: Patience,
    private readonly isReadOnly: boolean,
  ) {}

  decide(handler: HandlerState): StallAction {
    const { replay, pending, patience } = this;
    const missing = replay.firstUnasked ?? replay.head;
    if (!missing && this.isReadOnly) return this.park();
    // It will not run here, and steps that the record has may have followed its failure.
    const retried =
      this.isReadOnly &&
      !replay.head &&
      pending.find(({ name, state }) => state === 'held' && replay.isRetried(name));
    if (retried) return { type: 'fail step', name: retried.name };
    if (handler === 'running' && !pending.find(({ call }) => call.isAwaited)) return { type: 'wait' };

    // A step that is owed may yet be asked for when an open wait ends.
    const mayGoOn =
      missing?.rule === 'owed' && !replay.head && pending.count.waiting > 0 && handler === 'running';
    if (!missing || mayGoOn) return after(patience.msWhileBusy(), () => this.park());
    const hasStrayed =
      handler !== 'running' || pending.count.held > 0 || this.causeOfDivergence !== undefined;
    // An attempt that has thrown is tried again, so it need not be sure.
    const ms =
      handler === 'threw' && !this.isReadOnly
        ? patience.msWhileBusy()
        : patience.msBeforeGivingUp(missing, hasStrayed);
    return after(ms, () => this.giveUpOn(missing, handler));
  }

  private giveUpOn(missing: Pick<StepRecord, 'name' | 'rule'>, handler: HandlerState): StallAction {
    const { replay, pending } = this;
    const unknown = pending.find(({ state }) => state === 'held');
    // A handler that is beyond such a step in the record took the same path under 0.1.0.
    if (
      replay.head?.rule === 'unchecked' &&
      (!unknown || pending.find(({ name }) => replay.wasRecorded(name)))
    )
      return { type: 'pass over', record: replay.head };
    const instead = unknown ? `asked for "${unknown.name}"` : handler === 'running' ? 'went on' : handler;
    return {
      type: 'end',
      outcome: { kind: 'diverged', ...divergenceAt(missing, instead, this.detailsOf(missing)) },
    };
  }

  private detailsOf({ name, rule }: Pick<StepRecord, 'name' | 'rule'>): string {
    const others = this.replay.allUnasked
      .filter((step) => step.name !== name)
      .map((step) => `"${step.name}"`);
    const more = others.length > MAX_NAMED_STEPS ? ' or others' : '';
    return [
      others.length > 0 && `Nor has it reached ${others.slice(0, MAX_NAMED_STEPS).join(', ')}${more}.`,
      this.causeOfDivergence,
      rule === 'owed'
        ? `It had begun "${name}" after a failure, and the step that failed has since been run again.`
        : 'Nothing new has run.',
    ]
      .filter(Boolean)
      .join(' ');
  }

  private park(): StallAction {
    const open = this.pending.all.filter(({ state }) => state === 'waiting');
    const waits = open.slice(0, MAX_REPORTED_WAITS).map(({ name, kind }) => ({ name, kind }));
    return { type: 'end', outcome: { kind: 'parked', seen: this.replay.latest, waits } };
  }
}

function after(ms: number, action: () => StallAction): StallAction {
  return ms > 0 ? { type: 'wait', ms } : action();
}
