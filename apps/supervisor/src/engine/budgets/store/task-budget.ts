import { BUDGET_DEFAULTS, type OnExhausted, type Submission } from '#protocol';
import { toNanoUsd } from './accounts.js';

/** A task's own limits, and the budgets above it that it counts against. */
export interface Budget {
  depth: number;
  maxDepth: number;
  /** Null if it has no limit of its own on the number of tasks. */
  maxTasks: number | null;
  /** The ids of the tasks above it that have such a limit. */
  above: string[];
  /** The limit on model calls, as submitted. The task's account starts with this, and is the truth from then on. */
  ceiling?: { nanoUsd?: number; tokens?: number; onExhausted?: OnExhausted };
  /** More accounts to charge: the payers of the task that started this root, its chain's first link, or its room. */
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

/** Every link is charged to the first one's account, and so names no more accounts than the second does. */
export function budgetOfSuccessor(predecessor: Budget | null, chainId: string, maxTasks: number): Budget {
  const { depth, maxDepth, origins = [] } = predecessor ?? rootBudget();
  return { depth, maxDepth, maxTasks, above: [], origins: [...new Set([...origins, chainId])] };
}
