import { BUDGET_DEFAULTS, type OnExhausted, type Submission } from '#protocol';
import type { OpenSpan } from '#telemetry';
import { toNanoUsd } from '../../budgets/store/index.js';
import type { TaskRow } from './task.entity.js';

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

/** A task that is about to be stored. */
export interface NewTask {
  task: Omit<TaskRow, 'createdAt'>;
  /** JSON text. */
  input: string;
  delayMs: number;
  span: OpenSpan;
  /** Null for a root with the defaults, as most are. */
  budget: Budget | null;
  stepIndex?: number;
  /** A URL. Only a root has one. */
  webhook?: string;
  idempotency?: { key: string; fingerprint: string };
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

export function adopt(
  draft: NewTask,
  parent: Pick<TaskRow, 'id' | 'rootId'>,
  step: string,
  stepIndex: number,
): void {
  Object.assign(draft.task, { parentId: parent.id, rootId: parent.rootId, step });
  draft.stepIndex = stepIndex;
}
