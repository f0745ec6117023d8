import { BUDGET_DEFAULTS, type OnExhausted, type Submission } from '#protocol';
import { toNanoUsd } from './accounts.js';

/** Where a task stands among the budgets over it. */
export interface Budget {
  depth: number;
  maxDepth: number;
  /** Null if it has no count of its own. */
  maxTasks: number | null;
  /** The ids of the tasks above it that have one. */
  above: string[];
  /** On model calls, as it was submitted. The task's account starts with this, and is the truth from then on. */
  ceiling?: { nanoUsd?: number; tokens?: number; onExhausted?: OnExhausted };
  /** For a root that a task started: that task, and all that it spends for. For a room's, the room's account. */
  origins?: string[];
}

function ceilingOf({ usd, tokens, onExhausted }: Submission['budget'] = {}): Budget['ceiling'] {
  if ((usd ?? tokens ?? onExhausted) === undefined) return undefined;
  return { nanoUsd: usd && toNanoUsd(usd), tokens, onExhausted };
}

export function rootBudget(own?: Submission['budget']): Budget {
  return {
    depth: 0,
    maxDepth: own?.depth ?? BUDGET_DEFAULTS.depth,
    maxTasks: own?.tasks ?? BUDGET_DEFAULTS.tasks,
    above: [],
    ceiling: ceilingOf(own),
  };
}

/** The budgets that a task's children count against. */
export function budgetIdsOf(taskId: string, { above, maxTasks }: Budget): string[] {
  return maxTasks === null ? above : [...above, taskId];
}

/** A child's own budget can only narrow its parent's. */
export function budgetBelow(parentId: string, parent: Budget, own: Submission['budget']): Budget {
  const depth = parent.depth + 1;
  return {
    depth,
    maxDepth: Math.min(parent.maxDepth, depth + (own?.depth ?? Infinity)),
    maxTasks: own?.tasks ?? null,
    above: budgetIdsOf(parentId, parent),
    ceiling: ceilingOf(own),
  };
}
