import { Injectable } from '@nestjs/common';
import { Refusal, WAIT_SCHEMAS, type WaitReport } from '#protocol';
import { parseRequest } from '#validation/parse';
import { assertUsableWaitSchema } from '#validation/wait-values';
import { Batcher, Database, Hints, newId, type Sql } from '../../platform/index.js';
import { BudgetWaker, checkBudgets, PayerResolver } from '../budgets/index.js';
import { TaskCounts } from '../budgets/store/index.js';
import {
  failedWith,
  failureOfChildUndo,
  insertUndos,
  type NewUndo,
  planChildUndos,
  type StepEnding,
  type StepResult,
  type TreeTransaction,
  TreeTransactions,
} from '../tasks/state/index.js';
import { backdateFork, PayloadCodec, type TaskRow } from '../tasks/store/index.js';
import { type ChildBatch, ChildPlanner } from './child-planner.js';
import { concludeReused } from './reused-children.js';
import { endingsFromEarlySignals } from './signal-sender.js';
import { type NewStep, OPEN_STEPS } from './store/index.js';
import { TIMER_POLL_MS } from './timer-processor.js';

interface WaitPlan extends NewStep {
  rootId: string;
  bytes: number;
  batch?: ChildBatch;
  /** Children too, but no budget counts them. */
  undos?: NewUndo[];
  /** Set for a step that ends as soon as it is opened. */
  immediateResult?: StepResult;
  /** Stores what goes with it, in the same commit. */
  onOpened?: (sql: Sql) => Promise<void>;
}

export type WaitDetails = Partial<WaitPlan>;
/** Works out the children of an `ask`, and the message that goes with them. */
export abstract class QuestionPlanner {
  abstract plan(task: TaskRow, step: string, request: unknown): Promise<WaitDetails>;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal('invalid_request', 'Its request is not JSON.');
  }
}

function basicPlan(
  { id, rootId, attempt }: TaskRow,
  { name, kind, request, askedAfter }: WaitReport,
): WaitPlan {
  return { taskId: id, rootId, attempt, name, kind, askedAfter, bytes: request.length };
}

/** A single child was not asked for as a list. */
const reasonOf = ({ message }: Refusal, { kind }: WaitReport) =>
  kind === 'map' ? message : message.replaceAll('tasks[0].', '');

/** Counts a step's children against the budgets. Gives the step's result if it is refused, or has nothing to wait for. */
function chargeChildren(counts: TaskCounts, plan: WaitPlan): StepResult | undefined {
  const { batch, kind, name } = plan;
  if (!batch) return plan.immediateResult;
  const exhausted = counts.charge(batch.chargedTo, batch.newTasks.length);
  if (exhausted) {
    plan.batch = undefined;
    return failedWith({
      taskCode: 'budget_exhausted',
      message: `The step "${name}" is over budget. ${exhausted}`,
    });
  }
  if (kind === 'detach') return { outcome: 'succeeded', result: JSON.stringify(batch.newTasks[0]?.task.id) };
  return batch.newTasks.length === 0 ? { outcome: 'succeeded', result: '[]' } : undefined;
}

async function openAll(tx: TreeTransaction, plans: WaitPlan[]): Promise<never[]> {
  const { sql } = tx;
  const counts = await TaskCounts.lock(
    sql,
    plans.flatMap(({ batch }) => batch?.chargedTo ?? []),
  );
  await tx.lock(plans.map(({ rootId }) => rootId));
  const rows = await sql.runBatch(OPEN_STEPS, plans);
  // Copies, since the transaction may run again.
  const opened = plans.filter((_, index) => rows[index]).map((plan) => ({ ...plan }));

  const endings = opened.flatMap((plan): StepEnding[] => {
    const immediateResult = chargeChildren(counts, plan);
    return immediateResult ? [{ ...plan, ...immediateResult }] : [];
  });
  await counts.save();
  // The budget may have been raised or freed by now, and nothing else would notice.
  await checkBudgets(
    sql,
    opened.flatMap(({ shortfall }) => shortfall?.budget ?? []),
  );
  const batches = opened.flatMap(({ batch }) => batch ?? []);
  for (const { batch, onOpened } of opened) if (batch) await onOpened?.(sql);
  await tx.insert(batches.flatMap(({ newTasks }) => newTasks));
  await insertUndos(
    tx,
    opened.flatMap(({ undos = [] }) => undos),
  );
  for (const { taskId, batch } of opened)
    await backdateFork(sql, taskId, batch?.reused.map(({ originId }) => originId) ?? []);
  await concludeReused(
    tx,
    batches.flatMap(({ reused }) => reused),
  );
  await tx.endSteps([
    ...endings,
    ...(await endingsFromEarlySignals(
      tx,
      opened.filter(({ kind, immediateResult }) => kind === 'signal' && !immediateResult),
    )),
  ]);
  return [];
}

/** Opens the waits that handlers ask for. A step's name is its guard, so opening one twice changes nothing. */
@Injectable()
export class WaitOpener {
  private readonly opening = new Batcher<WaitPlan>(
    (plans) => this.trees.run((tx) => openAll(tx, plans)),
    ({ bytes }) => bytes,
  );

  constructor(
    private readonly database: Database,
    private readonly trees: TreeTransactions,
    private readonly planner: ChildPlanner,
    private readonly questions: QuestionPlanner,
    private readonly payloads: PayloadCodec,
    private readonly hints: Hints,
    private readonly payers: PayerResolver,
    private readonly waker: BudgetWaker,
  ) {}

  /** In order, so that children enter a thread in the order in which they were asked for. */
  async open(waits: { task: TaskRow; wait: WaitReport }[]): Promise<void> {
    await this.openPlanned(await Promise.all(waits.map(({ task, wait }) => this.plan(task, wait))));
  }

  /** For a caller that can be told at once that its request is wrong. */
  async openOrRefuse(task: TaskRow, wait: WaitReport): Promise<void> {
    const details = await this.detailsOf(task, wait).catch((error: unknown) => {
      throw error instanceof Refusal ? new Refusal(error.code, reasonOf(error, wait)) : error;
    });
    await this.openPlanned([{ ...basicPlan(task, wait), ...details }]);
  }

  private async openPlanned(plans: WaitPlan[]): Promise<void> {
    await Promise.all(plans.map((plan) => this.opening.add(plan)));
    if (plans.some(({ wakeInMs = Infinity }) => wakeInMs < TIMER_POLL_MS)) this.hints.sendHere('timers');
    if (plans.some(({ shortfall }) => shortfall)) this.waker.wake();
  }

  /** A request that is wrong fails its step, which the handler may catch. */
  private async plan(task: TaskRow, wait: WaitReport): Promise<WaitPlan> {
    const { name, kind } = wait;
    const plan = basicPlan(task, wait);
    try {
      return { ...plan, ...(await this.detailsOf(task, wait)) };
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === 'unavailable') throw error;
      const taskCode =
        kind === 'call' || kind === 'map' || kind === 'detach' ? 'child_failed' : 'invalid_input';
      return {
        ...plan,
        immediateResult: failedWith({
          taskCode,
          message: `The step "${name}" was refused. ${reasonOf(error, wait)}`,
        }),
      };
    }
  }

  private async detailsOf(task: TaskRow, { kind, name, request }: WaitReport): Promise<WaitDetails> {
    const parsed = parseJson(request);
    if (kind === 'sleep') return { wakeInMs: parseRequest(WAIT_SCHEMAS.sleep, parsed).duration };
    if (kind === 'signal') {
      const { timeout, schema } = parseRequest(WAIT_SCHEMAS.signal, parsed);
      assertUsableWaitSchema(schema);
      const encrypted =
        schema && this.payloads.encrypt(task.id, `request ${name}`, JSON.stringify({ schema }));
      return { wakeInMs: timeout, request: encrypted };
    }
    if (kind === 'patch') {
      const { applies } = parseRequest(WAIT_SCHEMAS.patch, parsed);
      return { immediateResult: { outcome: 'succeeded', result: JSON.stringify(applies) } };
    }
    if (kind === 'mark') {
      const { value } = parseRequest(WAIT_SCHEMAS.mark, parsed);
      return { immediateResult: { outcome: 'succeeded', result: JSON.stringify(value) } };
    }
    if (kind === 'undo') {
      const immediateResult = await failureOfChildUndo(this.database, task, name);
      if (immediateResult) return { immediateResult };
      const undos = await planChildUndos(this.database, task, name);
      return undos.length > 0
        ? { undos, children: undos.length }
        : { immediateResult: { outcome: 'succeeded' } };
    }
    if (kind === 'ask') return this.questions.plan(task, name, parsed);
    if (kind === 'budget') {
      const shortfall = parseRequest(WAIT_SCHEMAS.budget, parsed);
      const { accounts } = await this.payers.of({ tenant: task.tenant, taskId: task.id });
      if (!accounts.includes(shortfall.budget))
        throw new Refusal('invalid_request', 'budget: the task is not under it');
      return { shortfall };
    }
    if (kind === 'approval') {
      const { timeout, ...proposal } = parseRequest(WAIT_SCHEMAS.approval, parsed);
      assertUsableWaitSchema(proposal.schema);
      const encrypted = this.payloads.encrypt(task.id, `request ${name}`, JSON.stringify(proposal));
      return { wakeInMs: timeout, approvalId: newId(), request: encrypted };
    }
    const children = parseRequest(WAIT_SCHEMAS[kind], parsed);
    const batch = await this.planner.plan(task, { kind, name, ...children });
    return {
      batch,
      children: batch.newTasks.length,
      omitsOutputs: 'outputs' in children && children.outputs === false,
    };
  }
}
