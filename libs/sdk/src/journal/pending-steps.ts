import type { StepKind } from '#protocol';
import type { StepCall } from '#protocol/replay/step-call';

/** `held` has not been started, `running` will end soon, and `waiting` may take days. */
type State = 'held' | 'running' | 'waiting' | 'ended';

/** A step that the handler has asked for, and whose result it has not been given yet. */
export interface Pending {
  name: string;
  kind: StepKind;
  call: StepCall;
  state: State;
  start: () => void;
  resolve: (value: unknown) => void;
  reject: (error: unknown) => void;
}

export const stateOfOpen = (kind: StepKind): State =>
  kind === 'step' || kind === 'detach' || kind === 'mark' ? 'running' : 'waiting';

/** By name, in the order in which they were asked for, with a count for each state. */
export class PendingSteps {
  readonly count: Record<State, number> = { held: 0, running: 0, waiting: 0, ended: 0 };
  private readonly byName = new Map<string, Pending>();

  get all(): Pending[] {
    return [...this.byName.values()];
  }

  readonly has = (name: string): boolean => this.byName.has(name);

  get(name: string): Pending | undefined {
    return this.byName.get(name);
  }

  find(test: (step: Pending) => boolean): Pending | undefined {
    for (const step of this.byName.values()) if (test(step)) return step;
    return undefined;
  }

  add(step: Pending): void {
    this.byName.set(step.name, step);
    this.count[step.state]++;
  }

  move(step: Pending, state: State): void {
    this.count[step.state]--;
    this.count[state]++;
    step.state = state;
  }

  remove(name: string): Pending | undefined {
    const step = this.byName.get(name);
    if (step) this.count[step.state]--;
    this.byName.delete(name);
    return step;
  }
}
