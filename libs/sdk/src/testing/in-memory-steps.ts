import type { FailedOutcome, StepRecord, StepReport, TaskPast, TaskRecord, WaitReport } from '#protocol';
import { plainViewOf } from '#protocol/annotated-result';
import type { StepInbox } from '../step-inbox.js';
import type { OpenWait, Scheduler } from './scheduler.js';
import type { WaitResult } from './script.js';

type NewStep = Omit<StepRecord, 'position'>;

/** One task's steps, stored as the supervisor stores them. */
export class InMemorySteps {
  /** A step has succeeded since the last failure. */
  hasProgressed = false;
  private readonly ended = new Map<string, StepRecord>();
  private readonly open = new Map<string, { step: NewStep; wait: OpenWait }>();
  private readonly retried = new Set<string>();
  /** By name, in the order in which they began: whether it is its children that have something to undo. */
  private readonly undoable = new Map<string, boolean>();
  private position = 0;
  /** The last position that earlier attempts reached. */
  private seen = 0;
  private attemptBegan = 0;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly onWaitEnded: () => void,
  ) {}

  get history(): Required<Pick<TaskRecord, 'steps' | 'stepsSeen' | 'past'>> {
    const open = [...this.open.values()].map(({ step }) => ({ ...step, position: null }));
    const past: TaskPast = {
      code: 'same',
      wasInterrupted: false,
      hasPlainKeys: false,
      retried: [...this.retried],
      undoable: [...this.undoable].map(([name, hasChildren]) => ({ name, hasChildren })),
      undone: [],
    };
    const ended = [...this.ended.values()].map((record) => ({ ...record }));
    return { steps: [...ended, ...open], stepsSeen: this.seen, past };
  }

  /** By name, in the order in which they ended. */
  get results(): Record<string, unknown> {
    return Object.fromEntries(
      [...this.ended.values()].map(({ name, result }) => [name, result ? plainViewOf(result) : undefined]),
    );
  }

  get openWaits(): string[] {
    return [...this.open.keys()];
  }

  get hasUndo(): boolean {
    return this.undoable.size > 0;
  }

  noteAttemptBegan(): void {
    this.attemptBegan = performance.now();
  }

  /** `given` is the position of the last result that the handler was given, if the attempt knows it. */
  noteAttemptEnded(given = this.position): void {
    this.seen = Math.max(this.seen, given);
  }

  noteUndoable(name: string, hasChildren: boolean): void {
    this.undoable.set(name, hasChildren);
  }

  record(report: Exclude<StepReport, WaitReport>, inbox: StepInbox): void {
    const { name } = report;
    if (report.type === 'begin') return inbox.put({ name, kind: 'step', position: null });
    if (report.type === 'reposition') return this.reposition(name, inbox);
    const { result, failed, askedAfter, ms } = report;
    const outcome = failed ? 'failed' : 'succeeded';
    const beganAfterMs = performance.now() - this.attemptBegan - ms;
    inbox.put(this.end({ name, kind: 'step', outcome, result, askedAfter, beganAfterMs }));
  }

  /** Gives the function by which to say how the wait ends. One that parks no task ends at once. */
  openWait({ name, kind, askedAfter }: WaitReport, inbox: StepInbox): (result: WaitResult) => void {
    const step = { name, kind, askedAfter, beganAfterMs: performance.now() - this.attemptBegan };
    const needsScript = kind === 'signal' || kind === 'approval';
    const wait: OpenWait = { name, needsScript, endsAt: Infinity, end: this.onWaitEnded };
    this.open.set(name, { step, wait });
    this.scheduler.waits.add(wait);

    return ({ afterMs, outcome, value }) => {
      const store = () => {
        const { rule } = this.open.get(name)?.step ?? {};
        this.open.delete(name);
        this.scheduler.waits.delete(wait);
        return this.end({ ...step, rule, outcome, result: JSON.stringify(value) });
      };
      if (kind === 'detach' || kind === 'patch' || kind === 'mark') return inbox.put(store());
      wait.endsAt = this.scheduler.now + afterMs;
      wait.end = () => {
        store();
        this.onWaitEnded();
      };
    };
  }

  /** For a task that has ended. Its open waits stay in the record, and never end. */
  abandonWaits(): void {
    for (const { wait } of this.open.values()) this.scheduler.waits.delete(wait);
  }

  /** Applies what a failed attempt says of its steps. Those to redo are dropped only if a retry follows. */
  noteFailure({ redo = [], owed = [] }: FailedOutcome, { isRetried }: { isRetried: boolean }): void {
    this.hasProgressed = false;
    for (const name of owed) {
      const step = this.ended.get(name) ?? this.open.get(name)?.step;
      if (step) step.rule = 'owed';
    }
    for (const name of isRetried ? redo : []) {
      if (this.ended.get(name)?.kind !== 'step') continue;
      this.ended.delete(name);
      this.retried.add(name);
    }
  }

  private reposition(name: string, inbox: StepInbox): void {
    const record = this.ended.get(name);
    this.ended.delete(name);
    if (record) inbox.put(this.append({ ...record, rule: undefined, askedAfter: this.position }));
  }

  private end(step: NewStep): StepRecord {
    if (step.outcome === 'succeeded' && step.kind !== 'patch' && step.kind !== 'mark')
      this.hasProgressed = true;
    return this.append(step);
  }

  private append(step: NewStep): StepRecord {
    const record = { ...step, position: ++this.position };
    this.ended.set(record.name, record);
    return { ...record };
  }
}
