import type { FailedOutcome, StepRecord, StepReport, TaskPast, WaitReport } from '#protocol';
import type { StepInbox } from '../step-inbox.js';
import type { Script, WaitResult } from './script.js';

interface OpenWait {
  report: WaitReport;
  openedAt: number;
  answer: Promise<WaitResult>;
}

/** One task's steps, stored as the supervisor stores them, on a simulated clock. */
export class InMemorySteps {
  /** The last position that earlier attempts reached. */
  seen = 0;
  private ended: StepRecord[] = [];
  private readonly open = new Map<string, OpenWait>();
  private readonly retried = new Set<string>();
  private readonly owed = new Set<string>();
  private readonly undoable: TaskPast['undoable'] = [];
  private position = 0;
  private now = 0;

  constructor(private readonly script: Script) {}

  get records(): StepRecord[] {
    const open = [...this.open.values()].map(({ report: { name, kind, askedAfter } }) => ({
      name,
      kind,
      askedAfter,
      position: null,
    }));
    return [...this.ended, ...open].map((record) => ({
      ...record,
      rule: this.owed.has(record.name) ? 'owed' : undefined,
    }));
  }

  get past(): TaskPast {
    const [retried, undoable] = [[...this.retried], [...this.undoable]];
    return { code: 'same', wasInterrupted: false, hasPlainKeys: false, retried, undoable, undone: [] };
  }

  /** By name, in the order in which they ended. */
  get results(): Record<string, unknown> {
    return Object.fromEntries(
      this.ended.map(({ name, result }) => [name, result ? JSON.parse(result) : undefined]),
    );
  }

  async record(report: StepReport, inbox: StepInbox): Promise<void> {
    const { name } = report;
    if (report.type === 'step') {
      const { result, failed, askedAfter } = report;
      return inbox.put(
        this.end({ name, kind: 'step', outcome: failed ? 'failed' : 'succeeded', result, askedAfter }),
      );
    }
    if (report.type === 'begin') {
      this.undoable.push({ name, hasChildren: false });
      return inbox.put({ name, kind: 'step', position: null });
    }
    if (report.type === 'reposition') return this.reposition(name, inbox);
    const wait = { report, openedAt: this.now, answer: this.script.answer(report) };
    this.open.set(report.name, wait);
    const answer = await wait.answer;
    if (report.kind === 'detach' || report.kind === 'patch') inbox.put(this.endWait(wait, answer));
  }

  /** For a parked task: ends the wait that would end first. One at a time, so that every replay is tried. */
  async wake(): Promise<void> {
    this.seen = this.position;
    const answered = await Promise.all(
      [...this.open.values()].map(async (wait) => {
        const answer = await wait.answer;
        return { wait, answer, at: wait.openedAt + answer.afterMs };
      }),
    );
    const [first] = answered.filter(({ at }) => at < Infinity).sort((a, b) => a.at - b.at);
    if (!first) {
      const names = [...this.open.keys()].join('", "');
      throw new Error(`The task would wait for ever for "${names}". Add it to \`signals\` or \`approvals\`.`);
    }
    this.now = first.at;
    this.endWait(first.wait, first.answer);
  }

  /** After a failed attempt: drops the steps that the retry must run again. */
  prepareRetry({ redo = [], owed = [], given = this.position }: FailedOutcome): void {
    this.seen = Math.max(this.seen, given);
    for (const name of redo) this.retried.add(name);
    for (const name of owed) this.owed.add(name);
    this.ended = this.ended.filter(({ name, kind }) => kind !== 'step' || !redo.includes(name));
    for (const name of redo) this.owed.delete(name);
  }

  private reposition(name: string, inbox: StepInbox): void {
    const [record] = this.ended.splice(
      this.ended.findIndex((each) => each.name === name),
      1,
    );
    this.owed.delete(name);
    if (record) inbox.put(this.end({ ...record, askedAfter: this.position }));
  }

  private endWait(
    { report: { name, kind, askedAfter } }: OpenWait,
    { outcome, value }: WaitResult,
  ): StepRecord {
    this.open.delete(name);
    return this.end({ name, kind, outcome, askedAfter, result: JSON.stringify(value) });
  }

  private end(step: Omit<StepRecord, 'position'>): StepRecord {
    const record = { ...step, position: ++this.position };
    this.ended.push(record);
    return record;
  }
}
