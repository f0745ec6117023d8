import { Injectable } from '@nestjs/common';
import { closest } from 'fastest-levenshtein';
import { type ForkRequest, type Graph, GRAPH_AGENT, Refusal, type Submission } from '#protocol';
import { batchStatement, Database, inChunks } from '../../platform/index.js';
import { Ceilings } from '../budgets/index.js';
import { GraphBuilder, withDownstream } from '../graphs/index.js';
import { StepReads } from '../steps/index.js';
import { StepRow } from '../steps/store/index.js';
import type { Provenance } from '../tasks/index.js';
import { type FullTask, Lineages, TaskReads } from '../tasks/read/index.js';
import { Trees } from '../tasks/state/index.js';
import { type NewTask, Payloads } from '../tasks/store/index.js';
import { Backlog, budgetOfRoot, countRoots, Drafter, type Order } from '../tasks/submit/index.js';

interface ForkOrder extends ForkRequest, Provenance {
  originId: string;
  tenant: string;
}

const COPY_STEPS = batchStatement<StepRow>(
  'copy steps',
  {
    task_id: ['uuid', ({ taskId }) => taskId],
    name: ['text', ({ name }) => name],
    kind: ['text', ({ kind }) => kind],
    position: ['int', ({ position }) => position],
    outcome: ['text', ({ outcome }) => outcome],
    result: ['bytea', ({ result }) => result],
  },
  (given) => `
    INSERT INTO godmode.steps (task_id, name, kind, attempt, position, outcome, result, finished_at)
    SELECT task_id, name, kind, 0, position, outcome, result, now() FROM ${given}`,
);

// Files and a node's inputs never change, so the fork points at its origin's.
const INHERIT = {
  name: 'inherit from origin',
  text: `
    WITH files AS (
      INSERT INTO godmode.artifacts (task_id, name, blob_id, size, content_type, created_at)
      SELECT $1, name, blob_id, size, content_type, created_at FROM godmode.artifacts WHERE task_id = $2 AND created_at <= $5),
    inputs AS (
      INSERT INTO godmode.edges (task_id, after_id) SELECT $1, after_id FROM godmode.edges WHERE task_id = $2)
    UPDATE godmode.tasks
    SET steps_ended = $3, steps_seen = $3, fork = json_build_object('origin', $2::uuid, 'rerun', $4::text)
    WHERE id = $1`,
};

const NODE_OUTPUTS = {
  name: 'outputs of nodes',
  text: `
    SELECT id, node, data FROM godmode.tasks task JOIN godmode.payloads ON task_id = task.id AND kind = 'result'
    WHERE parent_id = $1 AND state::text = 'succeeded'`,
};

function unknownStep(name: string, known: string[]): Refusal {
  const advice =
    known.length > 0 ? `Did you mean "${closest(name, known)}"?` : 'It has none, so leave it out.';
  return new Refusal('invalid_request', `fromStep: the task has no step "${name}". ${advice}`);
}

function orderLike(origin: FullTask, input: unknown): Order {
  return {
    agent: origin.agent,
    input,
    tenant: origin.tenant,
    labels: origin.labels,
    subject: origin.subject ?? undefined,
    cluster: origin.cluster || undefined,
    priority: origin.priority,
    timeout: origin.timeoutMs,
    deadline: origin.deadlineMs ?? undefined,
    retry: { attempts: origin.maxAttempts, backoff: origin.backoffMs },
    gates: origin.gates?.filter(({ kind }) => kind !== 'map'),
    place: '',
  };
}

/** Makes a new root from the first part of a task. It is bound to no version, so it runs the newest code. */
@Injectable()
export class Forker {
  constructor(
    private readonly database: Database,
    private readonly tasks: TaskReads,
    private readonly steps: StepReads,
    private readonly payloads: Payloads,
    private readonly drafter: Drafter,
    private readonly backlog: Backlog,
    private readonly graphs: GraphBuilder,
    private readonly trees: Trees,
    private readonly lineages: Lineages,
    private readonly ceilings: Ceilings,
  ) {}

  /** Gives the new root's id. */
  async fork(order: ForkOrder): Promise<string> {
    const origin = await this.tasks.getFull(order.originId, order.tenant);
    if (origin.handler !== 'run') {
      throw new Refusal(
        'conflict',
        `This task is for the agent's \`${origin.handler}\`, so it cannot be forked. Retry it instead.`,
      );
    }
    const input: unknown = JSON.parse(this.payloads.open(origin.id, 'input', origin.input));
    return origin.agent === GRAPH_AGENT
      ? this.forkGraph(origin, input as Graph, order)
      : this.forkTask(origin, input, order);
  }

  private async forkTask(origin: FullTask, oldInput: unknown, order: ForkOrder): Promise<string> {
    const { fromStep, input = oldInput, parentSpan, idempotency } = order;
    const steps = await this.database.orm((manager) => manager.findBy(StepRow, { taskId: origin.id }));
    const from = steps.find(({ name }) => name === fromStep);
    if (fromStep && !from)
      throw unknownStep(
        fromStep,
        steps.map(({ name }) => name),
      );
    const end = from ? (from.position ?? Infinity) : 0;
    const kept = steps.filter(({ position, redo }) => position !== null && position < end && !redo);

    const budget = budgetOfRoot(await this.budgetLike(origin), order.origin);
    const drafts = (await this.drafter.draft([orderLike(origin, input)], parentSpan, order.among)).map(
      ([, draft]) => ({
        ...draft,
        idempotency,
        budget,
      }),
    );
    const [{ task }] = drafts as [NewTask];
    Object.assign(task, {
      node: origin.node,
      routing: `It is a fork of ${origin.id}, from ${fromStep ? `"${fromStep}"` : 'its start'}.`,
    });
    await this.backlog.admit(task.tenant, 1);

    const lastPosition = kept.reduce((last, { position }) => Math.max(last, position ?? 0), 0);
    // To fork from a step that succeeded is to ask for its children anew. Otherwise those that succeeded are kept.
    const rerun = from?.outcome === 'succeeded' ? fromStep : null;
    const filesUntil = from ? (from.finishedAt ?? 'infinity') : '-infinity';
    await this.trees.change(async (change) => {
      await countRoots(change.sql, order.origin, 1);
      await change.insert(drafts);
      for (const chunk of inChunks(kept))
        await change.sql.runFor(
          COPY_STEPS,
          chunk.map((step) => this.copy(step, task.id)),
        );
      await change.sql.run(INHERIT, [task.id, origin.id, lastPosition, rerun, filesUntil]);
    });
    return task.id;
  }

  /** In a graph the steps are its nodes, and `input` is that of the node named. */
  private async forkGraph(origin: FullTask, graph: Graph, order: ForkOrder): Promise<string> {
    const { fromStep, input } = order;
    if (!fromStep) throw new Refusal('invalid_request', 'fromStep: name the node to fork the graph from.');
    const from = Object.hasOwn(graph.tasks, fromStep) ? graph.tasks[fromStep] : undefined;
    if (!from) throw unknownStep(fromStep, Object.keys(graph.tasks));
    if (input !== undefined) from.input = input;

    const rerun = withDownstream(graph.tasks, fromStep);
    const outputs = await this.database.run<{ id: string; node: string; data: Buffer }>(NODE_OUTPUTS, [
      origin.id,
    ]);
    const kept = outputs.filter(({ node }) => !rerun.has(node));
    return this.graphs.build({
      ...order,
      graph: { ...graph, budget: await this.budgetLike(origin) },
      kept: new Map(
        kept.map(({ id, node, data }) => [
          node,
          { originId: id, output: this.payloads.open(id, 'result', data) },
        ]),
      ),
    });
  }

  /** The same ceilings as its origin has now, with nothing spent. */
  private async budgetLike({ id }: FullTask): Promise<Submission['budget']> {
    const { depth, maxDepth, maxTasks } = (await this.lineages.of(id)).budget;
    const { usd, tokens, onExhausted } = await this.ceilings.ofTask(id);
    const counts = depth === 0 ? { depth: maxDepth, tasks: maxTasks ?? undefined } : {};
    return { ...counts, usd: usd ?? undefined, tokens: tokens ?? undefined, onExhausted };
  }

  private copy(step: StepRow, taskId: string): StepRow {
    const result = this.steps.resultOf(step);
    return {
      ...step,
      taskId,
      result: result ? this.payloads.seal(taskId, `step ${step.name}`, result) : null,
    };
  }
}
