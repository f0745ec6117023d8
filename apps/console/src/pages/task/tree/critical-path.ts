import { groupBy } from '#util/group-by';
import type { Span } from './spans.js';

/** A step's end is stamped when it is stored, which can be just after the next one began. */
const slackOf = ({ start, end }: Span) => Math.max(20, (end - start) / 20);

function lastEndingFirst(a: Span, b: Span): number {
  if (a.end !== b.end) return b.end - a.end;
  // Of the nodes of a graph that have not ended, one that waits for another cannot be what holds it up.
  return Number(a.task.state === 'waiting') - Number(b.task.state === 'waiting');
}

/** A graph's nodes are all made at once, so it is their edges that say what came before. */
function amongNodes(nodes: Span[]): Span[] {
  const byId = groupBy(nodes, ({ key }) => key);
  const chain: Span[] = [];
  for (let [node] = nodes; node;) {
    chain.push(node);
    [node] = (node.task.after ?? []).flatMap((id) => byId.get(id) ?? []).sort(lastEndingFirst);
  }
  return chain;
}

/** The child that ended last, then the last to end before that one began, and so on back. */
function chainBelow({ children, task }: Span): Span[] {
  const lostARace = ({ step }: Span) => step?.state === 'abandoned' && task.state === 'succeeded';
  const candidates = children.filter((child) => !lostARace(child)).sort(lastEndingFirst);
  if (candidates[0]?.task.node !== undefined && !candidates[0].step) return amongNodes(candidates);

  const chain: Span[] = [];
  for (const child of candidates) {
    const next = chain.at(-1);
    const cameBefore = next && child.start < next.start && child.end - slackOf(child) <= next.start;
    if (!next || cameBefore) chain.push(child);
  }
  return chain;
}

/**
 * The spans that decided how long the top one took: to shorten any other would not end it sooner.
 * Of siblings, the later comes first.
 */
export function criticalPath(top: Span): Set<Span> {
  const path = new Set([top]);
  // A set's iterator also visits what is added meanwhile.
  for (const span of path) for (const child of chainBelow(span)) path.add(child);
  return path;
}
