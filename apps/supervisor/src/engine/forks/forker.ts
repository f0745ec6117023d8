import { Injectable } from '@nestjs/common';
import { closest } from 'fastest-levenshtein';
import { type ForkRequest, type Graph, GRAPH_AGENT, Refusal, type Submission } from '#protocol';
import { approvalStepOf } from '#protocol/approvals';
import { noSuchTask } from '../../access/index.js';
import { Database, inChunks, type Sql } from '../../platform/index.js';
import { shareArtifacts } from '../artifacts/store/index.js';
import { BudgetLimits } from '../budgets/index.js';
import { copyEdges, GraphBuilder, withDownstream } from '../graphs/index.js';
import { COPY_ASKS } from '../programs/index.js';
import { ModelChoices, StepReads } from '../steps/index.js';
import {
  COPY_STEPS,
  copyMapResults,
  copyModelSteps,
  isPaged,
  replayedModelSteps,
  StepRow,
} from '../steps/store/index.js';
import type { RootRequestContext } from '../tasks/index.js';
import { type FullTask, LineageReads, TaskReads } from '../tasks/read/index.js';
import { TreeTransaction } from '../tasks/state/index.js';
import {
  assertMayRunAgain,
  backdateFork,
  LOCK_TREES,
  markFork,
  recordForkSubjects,
  MAY_BE_UNDONE,
  type NewTask,
  PayloadCodec,
} from '../tasks/store/index.js';
import { budgetOfRoot, requestLike, RootStore, TaskFactory } from '../tasks/submit/index.js';
import { stepsBefore } from './kept-steps.js';

interface RootForkRequest extends ForkRequest, RootRequestContext {
  originId: string;
  tenant: string;
}

const NODE_OUTPUTS = {
  name: 'outputs of nodes',
  text: `
    SELECT id, node, data, ${MAY_BE_UNDONE} AS "mayBeUndone" FROM godmode.tasks task JOIN godmode.payloads ON task_id = task.id AND kind = 'result'
    WHERE parent_id = $1 AND state::text = 'succeeded'`,
};

const STEPS_THAT_MAY_BE_UNDONE = {
  name: 'steps that may be undone',
  text: `
    SELECT name, task.undo_id IS NULL AND NOT EXISTS (
      SELECT FROM godmode.tasks above
      WHERE above.id = ANY (task.ancestors || task.id) AND above.state::text IN ('failed', 'cancelled')) AS "isUndecided"
    FROM godmode.tasks task JOIN godmode.undoable_steps ON task_id = task.id WHERE task.id = $1 AND ${MAY_BE_UNDONE}`,
};

/** The origin was read without a lock. A fork that an erasure did not see must not bring back what that removed. */
async function lockOrigin(sql: Sql, origin: FullTask): Promise<void> {
  const locked = await sql.run(LOCK_TREES, [[origin.rootId]]);
  if (locked.length === 0) throw noSuchTask(origin.tenant, origin.id);
  await assertMayRunAgain(sql, origin);
}

function unknownStep(name: string, known: string[]): Refusal {
  const advice =
    known.length > 0 ? `Did you mean "${closest(name, known)}"?` : 'It has none, so leave it out.';
  return new Refusal('invalid_request', `fromStep: the task has no step "${name}". ${advice}`);
}

const undecided = (step: string) =>
  new Refusal(
    'conflict',
    `The fork would keep "${step}", which is undone if this task does not succeed. Cancel the task first, or wait for its end.`,
  );

/** The approval of a model's call is for one run, so a fork that makes the call again asks again. */
function withoutUsedApprovals(kept: StepRow[], all: StepRow[]): StepRow[] {
  const keptSteps = new Set(kept);
  const used = new Set(all.filter((step) => !keptSteps.has(step)).map(({ name }) => approvalStepOf(name)));
  return kept.filter(({ kind, name }) => kind !== 'approval' || !used.has(name));
}

/** Makes a new root from the first part of a task. It is bound to no version, so it runs the newest code. */
@Injectable()
export class Forker {
  constructor(
    private readonly database: Database,
    private readonly tasks: TaskReads,
    private readonly steps: StepReads,
    private readonly payloads: PayloadCodec,
    private readonly factory: TaskFactory,
    private readonly graphs: GraphBuilder,
    private readonly roots: RootStore,
    private readonly lineages: LineageReads,
    private readonly limits: BudgetLimits,
    private readonly modelChoices: ModelChoices,
  ) {}

  /** Gives the new root's id. */
  async fork(request: RootForkRequest): Promise<string> {
    const origin = await this.tasks.getFull(request.originId, request.tenant);
    await assertMayRunAgain(this.database, origin);
    if (origin.handler !== 'run') {
      throw new Refusal(
        'conflict',
        `This task is for the agent's \`${origin.handler}\`, so it cannot be forked. Retry it instead.`,
      );
    }
    const input: unknown = JSON.parse(this.payloads.decrypt(origin.id, 'input', origin.input));
    return origin.agent === GRAPH_AGENT
      ? this.forkGraph(origin, input as Graph, request)
      : this.forkTask(origin, input, request);
  }

  private async forkTask(origin: FullTask, oldInput: unknown, request: RootForkRequest): Promise<string> {
    const { fromStep, input = oldInput, parentSpan, idempotency } = request;
    const steps = await this.database.orm((manager) => manager.findBy(StepRow, { taskId: origin.id }));
    const from = steps.find(({ name }) => name === fromStep);
    if (fromStep && !from)
      throw unknownStep(
        fromStep,
        steps.map(({ name }) => name),
      );
    const earlier = stepsBefore(from, steps, await replayedModelSteps(this.database, origin.id));
    const kept = withoutUsedApprovals(await this.withoutUndone(origin, earlier), steps);

    const budget = budgetOfRoot(await this.budgetLike(origin), request.origin);
    const start = { ...requestLike(origin, input), ...(await this.modelChoices.forForkOf(origin)) };
    const newTasks = (await this.factory.create([start], parentSpan, request.among)).map(([, newTask]) => ({
      ...newTask,
      idempotency,
      budget,
    }));
    const [{ task }] = newTasks as [NewTask];
    Object.assign(task, {
      node: origin.node,
      routing: `It is a fork of ${origin.id}, from ${fromStep ? `"${fromStep}"` : 'its start'}.`,
    });

    const lastPosition = kept.reduce((last, { position }) => Math.max(last, position ?? 0), 0);
    // To fork from a step that succeeded is to ask for its children anew. Otherwise those that succeeded are kept.
    const rerun = from?.outcome === 'succeeded' ? fromStep : undefined;
    const filesUntil = from ? (from.finishedAt ?? 'infinity') : '-infinity';
    const isCopy = request.input === undefined || from !== undefined || origin.node !== null;
    const alongside = async ({ sql }: TreeTransaction) => {
      await lockOrigin(sql, origin);
      if (isCopy) await recordForkSubjects(sql, task.id, origin.id);
      for (const chunk of inChunks([...kept.entries()]))
        await sql.runFor(
          COPY_STEPS,
          chunk.map(([index, step]) => ({
            ...this.copy(step, task.id),
            stepsAfter: kept.length - 1 - index,
          })),
        );
      await copyModelSteps(sql, task.id, origin.id);
      await sql.run(COPY_ASKS, [task.id, origin.id]);
      for (const step of kept.filter(isPaged)) await copyMapResults(sql, step, task.id);
      await shareArtifacts(sql, new Map([[task.id, { originId: origin.id }]]), filesUntil);
      const inputIds = await copyEdges(sql, task.id, origin.id);
      await markFork(sql, task.id, { originId: origin.id, lastPosition, rerun });
      await backdateFork(sql, task.id, kept.length > 0 ? [origin.id, ...inputIds] : inputIds);
    };
    await this.roots.add({ roots: newTasks, origin: request.origin, alongside });
    return task.id;
  }

  /** In a graph the steps are its nodes, and `input` is that of the node named. */
  private async forkGraph(origin: FullTask, graph: Graph, request: RootForkRequest): Promise<string> {
    const { fromStep, input } = request;
    if (!fromStep) throw new Refusal('invalid_request', 'fromStep: name the node to fork the graph from.');
    const from = Object.hasOwn(graph.tasks, fromStep) ? graph.tasks[fromStep] : undefined;
    if (!from) throw unknownStep(fromStep, Object.keys(graph.tasks));
    if (input !== undefined) from.input = input;

    const rerun = withDownstream(graph.tasks, fromStep);
    type Output = { id: string; node: string; data: Buffer; mayBeUndone: boolean };
    const outputs = await this.database.run<Output>(NODE_OUTPUTS, [origin.id]);
    for (const { node } of outputs.filter(({ node, mayBeUndone }) => mayBeUndone && !rerun.has(node))) {
      if (!origin.finishedAt) throw undecided(node);
      for (const each of withDownstream(graph.tasks, node)) rerun.add(each);
    }
    const kept = outputs.filter(({ node }) => !rerun.has(node));
    return this.graphs.build({
      ...request,
      graph: { ...graph, budget: await this.budgetLike(origin) },
      onStored: (sql) => lockOrigin(sql, origin),
      kept: new Map(
        kept.map(({ id, node, data }) => [
          node,
          { originId: id, output: this.payloads.decrypt(id, 'result', data) },
        ]),
      ),
    });
  }

  private async withoutUndone(origin: FullTask, steps: StepRow[]): Promise<StepRow[]> {
    if (!origin.hasUndo) return steps;
    const rows = await this.database.run<{ name: string; isUndecided: boolean }>(STEPS_THAT_MAY_BE_UNDONE, [
      origin.id,
    ]);
    const names = new Set(rows.map(({ name }) => name));
    const undone = steps.find(({ name }) => names.has(name));
    if (undone && rows[0]?.isUndecided) throw undecided(undone.name);
    return steps.filter(({ name }) => !names.has(name));
  }

  /** The limits that its origin has now, with nothing spent. */
  private async budgetLike({ id, chainId }: FullTask): Promise<Submission['budget']> {
    const { depth, maxDepth, maxTasks } = (await this.lineages.of(id)).budget;
    const { usd, tokens, onExhausted } = await this.limits.ofTask(chainId ?? id);
    const counts = depth === 0 ? { depth: maxDepth, tasks: maxTasks ?? undefined } : {};
    return { ...counts, usd: usd ?? undefined, tokens: tokens ?? undefined, onExhausted };
  }

  private copy(step: StepRow, taskId: string): StepRow {
    const result = this.steps.resultOf(step);
    return {
      ...step,
      taskId,
      result: result ? this.payloads.encrypt(taskId, `step ${step.name}`, result) : null,
    };
  }
}
