import { Injectable } from '@nestjs/common';
import { LIMITS, type Outcome, Refusal, type Successor } from '#protocol';
import { isTooDeep } from '#util/json';
import { shorten } from '#util/text';
import { Database } from '../../../platform/index.js';
import { type Budget, budgetOfSuccessor, tightestTaskLimit } from '../../budgets/store/index.js';
import { passThreads } from '../../gates/store/index.js';
import { ignoreSignals, passUnreadSignals } from '../../steps/store/index.js';
import { type Move, type MoveRequest, TaskLifecycle, TaskWrites, TreeTransactions } from '../state/index.js';
import { keySeedBelow, LINK_SUCCESSOR, type NewTask, PayloadCodec, type TaskRow } from '../store/index.js';
import { requestLike, TaskFactory } from './task-factory.js';

type Ending = Pick<MoveRequest, 'usage' | 'lingers' | 'isInterrupt'> & Pick<Move, 'unreadWaits'>;

const SUCCEED: Move = { name: 'succeed', outcome: 'succeeded', output: 'null' };

/** No step has this name, so a successor's keys are those of no child or detached task. */
const SUCCESSOR_STEP = '';

const INHERITED = {
  name: 'what a successor inherits',
  text: 'SELECT budget, webhook FROM godmode.tasks WHERE id = $1',
};

function failureFor({ message }: Refusal): Outcome {
  const error = { code: 'invalid_input', message: shorten(`continueWith was refused. ${message}`) } as const;
  return { kind: 'failed', error, retryable: false };
}

function parseInput({ input }: Successor): unknown {
  let value: unknown;
  try {
    value = JSON.parse(input);
  } catch {
    throw new Refusal('invalid_input', 'Its input is not JSON.');
  }
  if (!isTooDeep(value)) return value;
  throw new Refusal('invalid_input', `Its input is nested more than ${LIMITS.jsonDepth} levels deep.`);
}

/** Ends an attempt whose handler returned `ctx.continueWith`. */
@Injectable()
export class Continuer {
  constructor(
    private readonly database: Database,
    private readonly factory: TaskFactory,
    private readonly payloads: PayloadCodec,
    private readonly trees: TreeTransactions,
    private readonly lifecycle: TaskLifecycle,
    private readonly writes: TaskWrites,
  ) {}

  /** The task succeeds in the commit that stores its successor, or fails if that is refused. */
  async continue(
    task: TaskRow,
    successor: Successor,
    { usage, lingers, unreadWaits, isInterrupt }: Ending,
  ): Promise<void> {
    let next: NewTask;
    try {
      next = await this.plan(task, successor);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === 'unavailable') throw error;
      return this.lifecycle.endAttempt(task, failureFor(error), { usage, lingers });
    }
    const isSuperseded = await this.trees.run(async (tx) => {
      await tx.lock([task.id]);
      const [current] = await tx.read([task.id]);
      if (current?.state !== 'running' || current.attempt !== task.attempt) return true;
      await passThreads(tx.sql, [{ from: current, to: next.task }]);
      await tx.insert([next]);
      await tx.sql.run(LINK_SUCCESSOR, [task.id, next.task.id]);
      if (current.hasSignals) {
        await ignoreSignals(tx.sql, task.id, unreadWaits);
        await passUnreadSignals(tx, task.id, next.task.id);
      }
      await tx.move([{ task: current, move: SUCCEED, usage, lingers, isInterrupt }]);
      return false;
    });
    if (isSuperseded && usage)
      await this.writes.recordUsage({ taskId: task.id, attempt: task.attempt }, usage);
  }

  /** It takes its predecessor's place, so the backlog's limit does not apply. It has a trace of its own. */
  private async plan(task: TaskRow, successor: Successor): Promise<NewTask> {
    if (task.parentId || task.handler !== 'run')
      throw new Refusal('invalid_request', 'Only the `run` of a root may continue.');
    const [[, next]] = (await this.factory.create([requestLike(task, parseInput(successor))], undefined)) as [
      [unknown, NewTask],
    ];
    const [{ budget, webhook } = { budget: null, webhook: null }] = await this.database.run<{
      budget: Budget | null;
      webhook: Buffer | null;
    }>(INHERITED, [task.id]);
    const maxTasks = await tightestTaskLimit(this.database, budget);
    next.budget = budgetOfSuccessor(budget, task.chainId ?? task.id, maxTasks);
    next.webhook = webhook ? this.payloads.decrypt(task.id, 'webhook', webhook) : undefined;
    next.task.keySeed = keySeedBelow(task, SUCCESSOR_STEP);
    next.task.routing = `It continues task ${task.id}.`;
    return next;
  }
}
