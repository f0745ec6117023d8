import {
  type Answer,
  approvalTimedOut,
  askSchema,
  type Decision,
  describeIssues,
  type Issue,
  SIGNAL_TIMED_OUT,
  type StepOutcome,
  type Submission,
  WAIT_SCHEMAS,
  type WaitKind,
} from '#protocol';
import { stringifyExactly } from '#util/json-values';
import { parseRequest } from '#validation/parse';
import { decisionIssues, signalIssues } from '#validation/wait-values';
import type { AgentDefinition } from '../definition.js';

/** Gives a child's output for its input, or throws. */
export type ChildFunction = (input: never) => unknown;

export interface ScriptOptions {
  /** By name: the value that each signal brings. A wait with none times out. */
  signals?: Record<string, unknown>;
  /** By name. An approval with none times out. */
  approvals?: Record<string, Decision>;
  /** By the name of an `ask`. */
  answers?: Record<string, Answer[]>;
  /** By agent, or by the step's name: a real agent, or a function that stands in for one. */
  children?: Record<string, ChildFunction | AgentDefinition>;
  /** Cancels the task once it, or a child, has parked at the wait of this name. */
  cancelAt?: string;
}

/** How a wait ends, and after how long. */
export interface WaitResult {
  afterMs: number;
  outcome: StepOutcome;
  value?: unknown;
}

interface ScriptedWait {
  kind: Exclude<WaitKind, 'call' | 'map' | 'detach' | 'undo'>;
  name: string;
  request: string;
}

const now = (value: unknown): WaitResult => ({ afterMs: 0, outcome: 'succeeded', value });

const asSent = <Value>(value: Value) => JSON.parse(stringifyExactly(value)) as Value;

/** The supervisor would answer 422. */
function assertFits(entry: string, issues: Issue[]): void {
  if (issues.length > 0) throw new Error(`${entry} would be refused. ${describeIssues(issues)}`);
}

/** The signals, approvals, answers and children that the test gave. They serve every task of the trial. */
export class Script {
  private readonly used = new Set<string>();

  constructor(private readonly options: ScriptOptions) {}

  answer({ kind, name, request }: ScriptedWait): WaitResult {
    const asked: unknown = JSON.parse(request);
    switch (kind) {
      case 'sleep':
        return { afterMs: parseRequest(WAIT_SCHEMAS.sleep, asked).duration, outcome: 'succeeded' };
      case 'signal': {
        const { schema, timeout = Infinity } = parseRequest(WAIT_SCHEMAS.signal, asked);
        if (!this.has('signals', name))
          return { afterMs: timeout, outcome: 'timed_out', value: SIGNAL_TIMED_OUT };
        const value = asSent(this.options.signals?.[name] ?? null);
        assertFits(`signals.${name}`, signalIssues(schema, value));
        return now({ value, timedOut: false });
      }
      case 'approval': {
        const { timeout = Infinity, ...proposal } = parseRequest(WAIT_SCHEMAS.approval, asked);
        const { data } = proposal;
        const decision = this.has('approvals', name) && this.options.approvals?.[name];
        if (!decision) return { afterMs: timeout, outcome: 'timed_out', value: approvalTimedOut(data) };
        assertFits(`approvals.${name}`, decisionIssues(proposal, asSent(decision)));
        return now({ data, comment: null, by: 'test', timedOut: false, ...asSent(decision) });
      }
      case 'patch':
        return now(parseRequest(WAIT_SCHEMAS.patch, asked).applies);
      case 'mark':
        return now(parseRequest(WAIT_SCHEMAS.mark, asked).value);
      case 'budget':
        return now(undefined);
      case 'ask':
        parseRequest(askSchema, asked);
        if (!this.has('answers', name))
          throw new Error(`The step "${name}" asks a question. Add it to \`answers\`.`);
        return now(this.options.answers?.[name]);
    }
  }

  childFor(step: string, { agent = step }: Submission): ChildFunction | AgentDefinition {
    const key = [step, agent].find((name) => this.has('children', name));
    const child = key === undefined ? undefined : this.options.children?.[key];
    if (!child) throw new Error(`The step "${step}" starts a child. Add "${agent}" to \`children\`.`);
    return child;
  }

  cancelsAt(openWaits: string[]): boolean {
    return openWaits.some((name) => name === this.options.cancelAt);
  }

  /** For a task that has succeeded. A script that the handler never needed is most likely a misspelt name. */
  assertAllUsed(): void {
    const parts = ['signals', 'approvals', 'answers', 'children'] as const;
    const all = parts.flatMap((part) =>
      Object.keys(this.options[part] ?? {}).map((name) => `${part}.${name}`),
    );
    const { cancelAt } = this.options;
    // A task that it had cancelled would not have succeeded.
    if (cancelAt !== undefined)
      throw new Error(`The task never parked at "${cancelAt}", which \`cancelAt\` names.`);
    const unused = all.filter((entry) => !this.used.has(entry));
    if (unused.length > 0) throw new Error(`The task never used ${unused.join(', ')}.`);
  }

  private has(part: Exclude<keyof ScriptOptions, 'cancelAt'>, name: string): boolean {
    this.used.add(`${part}.${name}`);
    return Object.hasOwn(this.options[part] ?? {}, name);
  }
}
