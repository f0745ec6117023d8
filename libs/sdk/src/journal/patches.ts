import type { StepRecord, TaskPast } from '#protocol';
import type { Reporter } from '../reporter.js';
import type { Journal } from './journal.js';

/**
 * Answers `ctx.patch`. Each answer is recorded by its name and has no place in the replay's order, so a patch may be
 * asked for many times, and may be taken out of the code.
 */
export class Patches {
  private readonly answers = new Map<string, Promise<boolean>>();
  private readonly onStored = new Map<string, () => void>();

  constructor(
    private readonly journal: Journal,
    private readonly past: TaskPast | undefined,
    private readonly reporter: Reporter,
  ) {}

  /** `name` is the step's. */
  answer(name: string): Promise<boolean> {
    const answer = this.answers.get(name) ?? this.decide(name);
    this.answers.set(name, answer);
    return answer;
  }

  receive({ name }: StepRecord): void {
    this.onStored.get(name)?.();
  }

  private async decide(name: string): Promise<boolean> {
    const { journal } = this;
    const recorded = journal.replay.recordOf(name);
    if (recorded) return recorded.result === 'true';
    const applies = !this.hasPassedThisPoint();
    if (journal.isReadOnly) return applies;

    const stored = new Promise<void>((resolve) => this.onStored.set(name, resolve));
    this.reporter.record({ type: 'wait', kind: 'patch', name, request: JSON.stringify({ applies }) });
    await journal.withoutParking(stored);
    return applies;
  }

  private hasPassedThisPoint(): boolean {
    const { journal, past } = this;
    if (journal.replay.hasStepsAhead) return true;
    // An attempt on other code that was cut off here may have begun the next step, and left no record of it.
    return (
      past !== undefined && past.code !== 'same' && past.wasInterrupted && journal.replay.hasGivenNothingNew
    );
  }
}
