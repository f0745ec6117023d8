import type { TaskState } from '#protocol/states';
import type { TreeNode } from '#protocol/tasks';
import type { Page } from '#protocol/values';
import { groupBy } from '#util/group-by';
import { briefCost } from './cost.js';
import { describeError, timeTaken } from './describe.js';
import { printable } from './terminal.js';

const MARKS = { queued: '○', running: '●', waiting: '◐', succeeded: '✔', failed: '✘', cancelled: '⊘' };
/** Past this many siblings, the least informative are only counted. */
const SIBLINGS_SHOWN = 8;
const STATES_BY_INTEREST: TaskState[] = ['failed', 'running', 'waiting', 'queued', 'cancelled', 'succeeded'];

function describeNode(node: TreeNode): string {
  const name = node.step ? `${node.step}: ${node.agent}` : node.agent;
  const note = node.reason?.message ?? describeError(node.error);
  const parts = [`${MARKS[node.state]} ${name}`, node.state, timeTaken(node), briefCost(node.usage), note];
  return printable(
    parts
      .filter(Boolean)
      .join('  ')
      .replace(/[\n\t]+/g, ' '),
  );
}

function countStates(nodes: TreeNode[]): string {
  const counts = STATES_BY_INTEREST.map((state) => ({
    state,
    count: nodes.filter((node) => node.state === state).length,
  }));
  return counts.flatMap(({ state, count }) => (count > 0 ? `${count} ${state}` : [])).join(', ');
}

function drawBelow(parent: TreeNode, childrenOf: Map<string | null, TreeNode[]>): string[] {
  const children = childrenOf.get(parent.id) ?? [];
  const ranked = children.toSorted(
    (a, b) => STATES_BY_INTEREST.indexOf(a.state) - STATES_BY_INTEREST.indexOf(b.state),
  );
  const hidden = new Set(ranked.slice(SIBLINGS_SHOWN));
  const branches = children
    .filter((child) => !hidden.has(child))
    .map((child) => [describeNode(child), ...drawBelow(child, childrenOf)]);
  if (hidden.size > 0) branches.push([`${hidden.size} more: ${countStates([...hidden])}`]);

  return branches.flatMap((lines, index) => {
    const [joint, stem] = index === branches.length - 1 ? ['└ ', '  '] : ['├ ', '│ '];
    return lines.map((line, row) => (row === 0 ? joint : stem) + line);
  });
}

/** A line for each task, with its state, its time, and why it waits or failed. */
export function drawTree({ items, next }: Page<TreeNode>): string[] {
  const [top] = items;
  if (!top) return [];
  const childrenOf = groupBy(items, ({ parentId }) => parentId);
  const cut = next ? [`Only the first ${items.length} tasks are drawn.`] : [];
  return [describeNode(top), ...drawBelow(top, childrenOf), ...cut];
}
