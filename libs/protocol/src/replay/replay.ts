import type { StepRecord, TaskRecord } from '../index.js';

/** A step that the handler must ask for, before it is given any result after the position `askedAfter`. */
export interface Expected extends Pick<StepRecord, 'name' | 'rule' | 'beganAfterMs'> {
  askedAfter: number;
  /** For a step that is `displaced`: the same, among such steps. */
  rank?: number;
  /** A handler that returns without it has diverged. */
  isBinding: boolean;
}

/** For a step that may be asked for only after a retried one has ended, and for one whose place is not known. */
const LAST = Number.MAX_SAFE_INTEGER;
const UNKNOWN = LAST - 1;

export const needsPosition = ({ rule }: StepRecord) =>
  rule === 'kept' || rule === 'owed' || rule === 'displaced';

function expectationOf(record: StepRecord, seen: number): Expected | [] {
  const { name, kind, rule, position, beganAfterMs } = record;
  if (rule === 'owed') return { name, rule, askedAfter: LAST, isBinding: true };
  if (rule === 'displaced') {
    const rank = record.askedAfter ?? (position ?? UNKNOWN) - 1;
    return { name, rule, askedAfter: LAST, rank, isBinding: position !== null };
  }
  if (kind === 'patch' || rule === 'kept' || rule === 'skipped') return [];
  if (position === null) {
    return rule ? [] : { name, askedAfter: record.askedAfter ?? UNKNOWN, isBinding: false, beganAfterMs };
  }
  const askedAfter = record.askedAfter ?? position - 1;
  return { name, rule, askedAfter, isBinding: !rule && position <= seen, beganAfterMs };
}

/**
 * A task's record, handed out as it first was: each result in the order in which the steps ended, and only once the
 * handler has asked for all that it had asked for by then. So a `Promise.race` keeps its winner on any machine.
 */
export class Replay {
  /** The position of the last ended step that has arrived, and of the last that was given in order. */
  latest = 0;
  given = 0;
  /** The size of all results. */
  bytes = 0;
  private readonly records = new Map<string, StepRecord>();
  private readonly asked = new Set<string>();
  private readonly seen: number;
  private readonly retried: Set<string>;
  private substitutes: number;
  private readonly ordered: StepRecord[] = [];
  private nextOrdered = 0;
  /** By `askedAfter`. */
  private readonly expected: Expected[];
  private nextExpected = 0;
  private readonly passedOver = new Set<string>();
  /** Steps that have been asked for and have ended, but have no place in the order. */
  private readonly unordered: StepRecord[] = [];
  private isUnorderedSorted = true;
  /** The last position at the start of the attempt. */
  private readonly recordedUpTo: number;
  private lastRecorded?: StepRecord;
  /** The furthest position, in any order, that has been given. */
  private reached = 0;

  constructor({ steps = [], stepsSeen = 0, past }: Pick<TaskRecord, 'steps' | 'stepsSeen' | 'past'>) {
    this.seen = stepsSeen;
    this.substitutes = past?.substitutes ?? 0;
    this.retried = new Set(past?.retried);
    for (const record of steps) {
      if (record.position === null) this.records.set(record.name, record);
      else this.add(record);
    }
    this.recordedUpTo = this.latest;
    this.lastRecorded = this.ordered.at(-1);
    const undoable = new Set(past?.undoable.map(({ name }) => name));
    const begun = [...undoable].filter((name) => !this.records.has(name));
    this.expected = [
      ...steps.flatMap((record) => expectationOf(record, stepsSeen)),
      ...begun.map((name): Expected => ({
        name,
        askedAfter: this.retried.has(name) ? LAST : UNKNOWN,
        isBinding: true,
      })),
    ].sort((a, b) => a.askedAfter - b.askedAfter || (a.rank ?? LAST) - (b.rank ?? LAST));
    for (const step of this.expected) step.isBinding ||= undoable.has(step.name);
  }

  /** Whether the handler is still repeating what an earlier attempt did. */
  get isReplaying(): boolean {
    return this.lastRecorded !== undefined || this.firstUnasked?.rule === 'displaced';
  }

  /** Whether earlier attempts were given a result that this one has not been given yet. */
  get isBehind(): boolean {
    return this.head !== undefined && this.wasGivenBefore(this.head);
  }

  /** The next result in the order. */
  get head(): StepRecord | undefined {
    return this.ordered[this.nextOrdered];
  }

  /** The first recorded step that the handler has still to ask for. */
  get firstUnasked(): Expected | undefined {
    while (this.nextExpected < this.expected.length && !this.isUnasked(this.expected[this.nextExpected]))
      this.nextExpected++;
    return this.expected[this.nextExpected];
  }

  get allUnasked(): Expected[] {
    return this.expected.slice(this.nextExpected).filter((step) => this.isUnasked(step));
  }

  /** Whether a handler that ended now would leave out a step that it must ask for. */
  get lacksBindingStep(): boolean {
    return this.firstUnasked !== undefined && this.allUnasked.some(({ isBinding }) => isBinding);
  }

  /** Whether the handler has yet to ask for a step that waits for no retried one. */
  get lacksOrderedStep(): boolean {
    return (this.firstUnasked?.askedAfter ?? LAST) < LAST;
  }

  /** Whether the handler has been given only what earlier attempts were given too. */
  get hasGivenNothingNew(): boolean {
    return this.given <= this.seen;
  }

  /** Whether earlier attempts, or the origin of a fork, went beyond the point that the handler has reached. */
  get hasStepsAhead(): boolean {
    if (
      this.firstUnasked ||
      [...this.retried].some((name) => !this.asked.has(name) && !this.records.has(name))
    )
      return true;
    return [...this.records.values()].some(
      ({ name, rule, position }) =>
        rule === 'kept' && !this.asked.has(name) && (position ?? 0) > this.reached,
    );
  }

  get askedCount(): number {
    return this.asked.size;
  }

  recordOf(name: string): StepRecord | undefined {
    return this.records.get(name);
  }

  /** Whether it did not succeed, and was taken out of the record to run again. */
  isRetried(name: string): boolean {
    return this.retried.has(name);
  }

  wasGivenBefore({ position }: StepRecord): boolean {
    return (position ?? LAST) <= this.seen;
  }

  wasAsked(name: string): boolean {
    return this.asked.has(name);
  }

  /** Whether the step had ended before this attempt began, or was open. */
  wasRecorded(name: string): boolean {
    const record = this.records.get(name);
    return record !== undefined && (record.kind !== 'step' || (record.position ?? 0) <= this.recordedUpTo);
  }

  noteAsked(name: string): void {
    this.asked.add(name);
  }

  /** Uses up the room that a skipped step has made for a new one. False if there is none. */
  takeSubstitute(): boolean {
    return this.firstUnasked?.rule === 'displaced' && this.substitutes-- > 0;
  }

  /** The handler now waits for this step, which has ended. */
  noteWanted(record: StepRecord): void {
    if (needsPosition(record) || this.passedOver.has(record.name)) {
      this.unordered.push(record);
      this.isUnorderedSorted = false;
    }
  }

  /** Adds a step that has ended. Returns false for a duplicate. */
  add(record: StepRecord): boolean {
    if (record.position === null || record.position <= this.latest) return false;
    this.latest = record.position;
    this.records.set(record.name, record);
    this.bytes += record.result?.length ?? 0;
    if (record.kind !== 'patch' && !needsPosition(record)) this.ordered.push(record);
    return true;
  }

  /** Takes the next result in the order, if the handler is ready for it. */
  takeNext(isWanted: (name: string) => boolean): StepRecord | undefined {
    while (this.head?.rule === 'skipped' && !isWanted(this.head.name)) this.passOver(this.head);
    const { head } = this;
    const position = head?.position ?? 0;
    if (!head || !isWanted(head.name) || (this.firstUnasked?.askedAfter ?? LAST) < position) return undefined;
    this.given = position;
    this.advance();
    return head;
  }

  /** Takes the earliest of the wanted steps that have no place in the order. */
  takeUnordered(): StepRecord | undefined {
    if (!this.isUnorderedSorted) this.unordered.sort((a, b) => (b.position ?? 0) - (a.position ?? 0));
    this.isUnorderedSorted = true;
    const record = this.unordered.at(-1);
    const position = record?.position ?? 0;
    if (record?.rule === 'displaced' && (this.firstUnasked?.rank ?? LAST) < position) return undefined;
    this.reached = Math.max(this.reached, position);
    return this.unordered.pop();
  }

  /** Goes on without the head. It is still answered if the handler asks for it later. */
  passOver({ name }: StepRecord): void {
    this.passedOver.add(name);
    this.advance();
  }

  private advance(): void {
    const { head } = this;
    const position = head?.position ?? 0;
    if (head === this.lastRecorded || position > this.seen) this.lastRecorded = undefined;
    if (position <= this.recordedUpTo) this.reached = Math.max(this.reached, position);
    this.nextOrdered++;
  }

  private isUnasked(step: Expected | undefined): boolean {
    return step !== undefined && !this.asked.has(step.name) && !this.passedOver.has(step.name);
  }
}
