import { randomUUID } from 'node:crypto';
import {
  type Answer,
  approvalTimedOut,
  askSchema,
  childFailure,
  type ChildResult,
  type Decision,
  describeIssues,
  type Issue,
  SIGNAL_TIMED_OUT,
  type StepOutcome,
  type Submission,
  WAIT_SCHEMAS,
  type WaitReport,
} from '#protocol';
import { parseRequest } from '#validation/parse';
import { decisionIssues, signalIssues } from '#validation/wait-values';
import { failureFrom } from '../failure.js';

export interface ScriptOptions {
  /** By name: the value that each signal brings. A wait with none times out. */
  signals?: Record<string, unknown>;
  /** By name. An approval with none times out. */
  approvals?: Record<string, Decision>;
  /** By the name of an `ask`. */
  answers?: Record<string, Answer[]>;
  /** By agent, or by the step's name: gives the child's output for its input, or throws. */
  children?: Record<string, (input: never) => unknown>;
}

/** How a wait ends, and after how long. */
export interface WaitResult {
  afterMs: number;
  outcome: StepOutcome;
  value?: unknown;
}

const now = (value: unknown): WaitResult => ({ afterMs: 0, outcome: 'succeeded', value });

const asSent = <Value>(value: Value) => JSON.parse(JSON.stringify(value)) as Value;

/** The supervisor would answer 422. */
function assertFits(entry: string, issues: Issue[]): void {
  if (issues.length > 0) throw new Error(`${entry} would be refused. ${describeIssues(issues)}`);
}

/** Resolves a task's waits from the signals, approvals, answers and children that the test gave. */
export class Script {
  readonly children: Submission[] = [];
  private readonly used = new Set<string>();

  constructor(private readonly options: ScriptOptions) {}

  async answer({ kind, name, request }: WaitReport): Promise<WaitResult> {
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
      case 'undo':
      case 'budget':
        return now(undefined);
      case 'ask':
        parseRequest(askSchema, asked);
        if (!this.has('answers', name))
          throw new Error(`The step "${name}" asks a question. Add it to \`answers\`.`);
        return now(this.options.answers?.[name]);
      case 'detach':
        this.children.push(...parseRequest(WAIT_SCHEMAS.detach, asked).tasks);
        return now(randomUUID());
      case 'call':
        return this.runChildren(kind, name, parseRequest(WAIT_SCHEMAS.call, asked).tasks);
      case 'map': {
        const { tasks, outputs = true } = parseRequest(WAIT_SCHEMAS.map, asked);
        const ended = await this.runChildren(kind, name, tasks);
        return outputs
          ? ended
          : { ...ended, value: (ended.value as ChildResult[]).map(({ id, state }) => ({ id, state })) };
      }
    }
  }

  /** A script that the handler never needed is most likely a misspelt name. */
  assertAllUsed(): void {
    const parts = ['signals', 'approvals', 'answers', 'children'] as const;
    const all = parts.flatMap((part) =>
      Object.keys(this.options[part] ?? {}).map((name) => `${part}.${name}`),
    );
    const unused = all.filter((entry) => !this.used.has(entry));
    if (unused.length > 0) throw new Error(`The task never used ${unused.join(', ')}.`);
  }

  private has(part: keyof ScriptOptions, name: string): boolean {
    this.used.add(`${part}.${name}`);
    return Object.hasOwn(this.options[part] ?? {}, name);
  }

  private async runChildren(kind: 'call' | 'map', step: string, tasks: Submission[]): Promise<WaitResult> {
    const results: ChildResult[] = [];
    for (const task of tasks) results.push(await this.runChild(step, task));
    const failed = results.find((child) => child.state !== 'succeeded');
    if (kind === 'map') return { ...now(results), outcome: failed ? 'partial' : 'succeeded' };
    return failed
      ? { ...now(childFailure(tasks[0]?.agent ?? '', failed)), outcome: 'failed' }
      : now(results[0]?.output);
  }

  private async runChild(step: string, task: Submission): Promise<ChildResult> {
    const key = [step, task.agent ?? step].find((name) => this.has('children', name));
    const child = key === undefined ? undefined : this.options.children?.[key];
    if (!child)
      throw new Error(`The step "${step}" starts a child. Add "${task.agent ?? step}" to \`children\`.`);
    this.children.push(task);
    const id = randomUUID();
    try {
      return {
        id,
        state: 'succeeded',
        output: (await child((task.input ?? {}) as never)) ?? null,
        error: null,
      };
    } catch (thrown) {
      return { id, state: 'failed', output: null, error: failureFrom(thrown).error };
    }
  }
}
