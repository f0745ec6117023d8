import { Injectable } from '@nestjs/common';
import { type Graph, GRAPH_AGENT, Refusal } from '#protocol';
import { type Budget, budgetBelow, TaskCounts } from '../budgets/store/index.js';
import { OPEN_STEPS } from '../steps/store/index.js';
import type { Provenance } from '../tasks/index.js';
import { type Kept, TreeTransaction } from '../tasks/state/index.js';
import { makeChildOf, markFork, type NewTask } from '../tasks/store/index.js';
import {
  assertNoWebhook,
  budgetOfRoot,
  clusterBelow,
  TaskFactory,
  newRootTask,
  RootStore,
} from '../tasks/submit/index.js';
import { insertEdges } from './edges.js';
import { dependencyOrder } from './order.js';

const STEP = 'graph';
const ROUTING = 'It is a graph, so the supervisor runs it.';

export interface GraphOrder extends Provenance {
  graph: Graph;
  tenant: string;
  /** The graph that it is a fork of. */
  originId?: string;
  /** By name, the nodes that a fork takes over. */
  kept?: Map<string, Kept>;
}

/**
 * A graph is a root that waits for its nodes, which are its children. It needs no worker: each node is queued in
 * the commit in which the last of those before it succeeds.
 */
@Injectable()
export class GraphBuilder {
  constructor(
    private readonly factory: TaskFactory,
    private readonly roots: RootStore,
  ) {}

  /** Gives the root's id. */
  async build(order: GraphOrder): Promise<string> {
    const { graph, tenant, parentSpan, idempotency, origin, kept = new Map<string, Kept>() } = order;
    dependencyOrder(graph.tasks);
    const rootOrder = {
      ...graph,
      tenant,
      cluster: clusterBelow(origin, graph.cluster),
      // Any reader sees the input, and a fork repeats it.
      input: { ...graph, webhook: undefined },
      place: '',
    };
    if (origin) assertNoWebhook(rootOrder);
    this.factory.checkWebhook(rootOrder);
    const root = {
      ...newRootTask(rootOrder, { name: GRAPH_AGENT, mode: 'persistent' }, ROUTING, parentSpan),
      idempotency,
      budget: budgetOfRoot(graph.budget, origin),
    };
    root.task.state = 'waiting';
    root.task.subject ??= origin?.subject ?? null;
    const nodes = await this.draftNodes(root, order);

    const idOf = (name: string) => nodes.get(name)?.task.id ?? '';
    const edges = Object.entries(graph.tasks).flatMap(([name, { after }]) =>
      [...new Set(after)].map((earlier) => ({ id: idOf(name), afterId: idOf(earlier) })),
    );
    const spender = { id: root.task.id, budget: root.budget };
    const alongside = async (change: TreeTransaction) => {
      const counts = await TaskCounts.lock(change.sql, [spender]);
      const exhausted = counts.charge(spender, nodes.size);
      if (exhausted) throw new Refusal('invalid_request', `The graph is over its budget. ${exhausted}`);
      await counts.save();
      if (order.originId) await markFork(change.sql, root.task.id, { originId: order.originId });
      await change.sql.runFor(OPEN_STEPS, [
        { taskId: spender.id, name: STEP, kind: 'graph', attempt: 0, children: nodes.size },
      ]);
      await change.insert([...nodes.values()]);
      await insertEdges(change.sql, edges);
      await change.conclude(new Map([...kept].map(([name, output]) => [idOf(name), output])));
    };
    await this.roots.add({ roots: [root], origin, queued: [...nodes.values()], alongside });
    return root.task.id;
  }

  private async draftNodes(
    { task: root, budget: rootBudget }: NewTask & { budget: Budget },
    { graph, tenant, kept, among }: GraphOrder,
  ): Promise<Map<string, NewTask>> {
    const orders = Object.entries(graph.tasks).map(([name, node]) => {
      const place = `tasks.${name}.`;
      if (node.tenant && node.tenant !== tenant)
        throw new Refusal('invalid_request', `${place}tenant: must be the graph's`);
      const cluster = clusterBelow(root, node.cluster, place);
      return {
        priority: graph.priority,
        subject: root.subject ?? undefined,
        ...node,
        cluster,
        tenant,
        place,
        name,
      };
    });
    const nodes = new Map<string, NewTask>();
    for (const [{ name, after, budget }, draft] of await this.factory.create(
      orders,
      root.traceparent,
      among,
    )) {
      makeChildOf(draft, root, STEP, nodes.size);
      draft.budget = budgetBelow(root.id, rootBudget, budget);
      draft.task.node = name;
      if (after?.length || kept?.has(name)) draft.task.state = 'waiting';
      if (kept?.has(name)) draft.task.routing = 'The fork kept its output.';
      nodes.set(name, draft);
    }
    return nodes;
  }
}
