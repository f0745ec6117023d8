import { z } from 'zod';
import { LIMITS } from './limits.js';
import { hasOneTarget, ONE_TARGET, submitShape } from './tasks.js';
import { plainText, recordOf } from './values.js';

/** The agent of a graph's root, which the supervisor handles itself. No real agent's name can begin with "_". */
export const GRAPH_AGENT = '_graph';

const nodeNameSchema = plainText(LIMITS.nameChars).min(1);

const nodeSchema = z
  .strictObject({
    ...submitShape,
    webhook: z.never('belongs on the graph, not on a node').optional(),
    after: z.array(nodeNameSchema).optional().meta({ description: 'The nodes that must succeed first' }),
  })
  .refine(hasOneTarget, ONE_TARGET);

const { tenant, subject, labels, priority, deadline, budget, cluster, webhook } = submitShape;
const NODE_COUNT = `a graph has 1 to ${LIMITS.batchTasks} tasks`;

export const graphSchema = z
  .strictObject({
    tasks: recordOf(nodeNameSchema, nodeSchema, { least: 1, most: LIMITS.batchTasks, message: NODE_COUNT }),
    tenant,
    subject,
    labels,
    priority,
    deadline,
    budget,
    cluster,
    webhook,
  })
  .meta({ id: 'GraphRequest' });
export type GraphRequest = z.input<typeof graphSchema>;
export type Graph = z.output<typeof graphSchema>;
