// The waits that end with their children: `call`, `map`, and the undo of either.
import { randomUUID } from 'node:crypto';
import { childFailure, type ChildResult, type Submission, WAIT_SCHEMAS, type WaitReport } from '#protocol';
import { parseRequest } from '#validation/parse';
import { failureFrom } from '../failure.js';
import { type InMemoryTask, mismatch, type TaskSpec } from './in-memory-task.js';
import type { Scheduler } from './scheduler.js';
import type { ChildFunction, Script, WaitResult } from './script.js';
import { childSpec, type Parent, undoSpec } from './task-specs.js';
import type { TrialAgents } from './trial-agents.js';
import { childResultOf } from './trial-result.js';

type Resolve = (result: WaitResult) => void;

/** Makes a child that reports to `onEnd`, and gives the function that starts it. */
type NewChild = (onEnd: (result: ChildResult) => void) => () => void;

interface Dependencies {
  scheduler: Scheduler;
  script: Script;
  agents: TrialAgents;
  addTask: (spec: TaskSpec) => InMemoryTask;
}

function runAll(children: NewChild[], concurrency: number, onAllEnded: (results: ChildResult[]) => void) {
  const results = new Array<ChildResult>(children.length);
  let ended = 0;
  const starts: (() => void)[] = children.map((child, index) =>
    child((result) => {
      results[index] = result;
      starts[concurrency + ended]?.();
      if (++ended === children.length) onAllEnded(results);
    }),
  );
  for (const start of starts.slice(0, concurrency)) start();
  if (children.length === 0) onAllEnded(results);
}

/** Follows a task that has been started. */
function endOf(task: InMemoryTask): NewChild {
  return (onEnd) => () => {
    if (task.outcome) onEnd(childResultOf(task));
    else task.spec.onEnd = (ended) => onEnd(childResultOf(ended));
  };
}

async function resultOf(child: ChildFunction, { input }: Submission): Promise<ChildResult> {
  const id = randomUUID();
  try {
    return { id, state: 'succeeded', output: (await child((input ?? {}) as never)) ?? null, error: null };
  } catch (thrown) {
    return { id, state: 'failed', output: null, error: failureFrom(thrown).error };
  }
}

/** Fails with the first child that did not succeed. `agents` has each child's. */
function callResult(results: ChildResult[], agents: (string | undefined)[]): WaitResult {
  const failed = results.find((child) => child.state !== 'succeeded');
  return failed
    ? { afterMs: 0, outcome: 'failed', value: childFailure(agents[results.indexOf(failed)] ?? '', failed) }
    : { afterMs: 0, outcome: 'succeeded', value: results[0]?.output };
}

function mapResult(results: ChildResult[], hasOutputs: boolean): WaitResult {
  const outcome = results.every(({ state }) => state === 'succeeded') ? 'succeeded' : 'partial';
  const value = hasOutputs ? results : results.map(({ id, state }) => ({ id, state }));
  return { afterMs: 0, outcome, value };
}

/** As in the supervisor, one input that does not fit its agent's schema refuses the whole step. */
function refusalOf({ name, kind }: WaitReport, children: (TaskSpec | NewChild)[]): WaitResult | undefined {
  for (const [index, child] of children.entries()) {
    const refused = typeof child !== 'function' && mismatch(child.agent.manifest, 'input', child.input);
    if (!refused) continue;
    const place = kind === 'map' ? `tasks[${index}].` : '';
    const message = `The step "${name}" was refused. ${place}${refused.error.message}`;
    return { afterMs: 0, outcome: 'failed', value: { taskCode: 'child_failed', message } };
  }
  return undefined;
}

export class ChildWaits {
  constructor(private readonly deps: Dependencies) {}

  /** For a `call` or a `map`. Gives the requests. */
  start(task: InMemoryTask, report: WaitReport, resolve: Resolve): Submission[] {
    const { name, kind, request } = report;
    const { tasks, outputs = true, concurrency } = parseRequest(WAIT_SCHEMAS.map, JSON.parse(request));
    const children = tasks.map((each, index) => this.plan(each, { task, step: name }, index));
    const refusal = refusalOf(report, children);
    if (refusal) {
      resolve(refusal);
      return tasks;
    }
    // Functions run one at a time, as attempts do.
    const areFunctions = children.every((child) => typeof child === 'function');
    runAll(
      children.map((child) => (typeof child === 'function' ? child : this.asTask(child))),
      areFunctions ? 1 : (concurrency ?? tasks.length),
      (results) =>
        resolve(kind === 'map' ? mapResult(results, outputs) : callResult(results, [tasks[0]?.agent])),
    );
    return tasks;
  }

  /** Undoes `children`, in that order, as children of `parent`. One that ended by itself has its own undo already. */
  undo(children: InMemoryTask[], parent: Parent, resolve: Resolve): void {
    const agents = children.map(({ spec }) => spec.info.agent);
    runAll(
      children.map((child) => (child.undo ? endOf(child.undo) : this.asTask(undoSpec(child, parent)))),
      children.length,
      (results) => resolve(callResult(results, agents)),
    );
  }

  private plan(request: Submission, parent: Parent, index: number): TaskSpec | NewChild {
    const { script, agents, scheduler } = this.deps;
    const child = script.childFor(parent.step, request);
    if (typeof child !== 'function') return childSpec(agents.of(child), request, parent, index);
    return (onEnd) => () => {
      const result = resultOf(child, request);
      scheduler.enqueue(() => result.then(onEnd));
    };
  }

  private asTask(spec: TaskSpec): NewChild {
    return (onEnd) => {
      const task = this.deps.addTask({ ...spec, onEnd: (ended) => onEnd(childResultOf(ended)) });
      return () => task.enqueue();
    };
  }
}
