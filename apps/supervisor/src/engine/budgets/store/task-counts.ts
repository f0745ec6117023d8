import { BUDGET_DEFAULTS } from '#protocol';
import type { Sql } from '../../../platform/index.js';
import { type Budget, budgetIdsOf } from './task-budget.js';

/** A task that is about to make children. */
export interface BudgetedTask {
  id: string;
  budget: Budget;
}

// A budget gets its row when it is first spent from, so a task without children costs none.
const ENSURE = {
  name: 'ensure budgets',
  text: `
    INSERT INTO godmode.budgets (id, max_tasks)
    SELECT * FROM unnest($1::uuid[], $2::int[]) ORDER BY 1 ON CONFLICT DO NOTHING`,
};

const LOCK = {
  name: 'lock budgets',
  text: 'SELECT id, max_tasks AS max, tasks FROM godmode.budgets WHERE id = ANY ($1) ORDER BY id FOR UPDATE',
};

const SAVE = {
  name: 'save budgets',
  text: `
    UPDATE godmode.budgets budget SET tasks = given.tasks
    FROM unnest($1::uuid[], $2::int[]) AS given (id, tasks) WHERE budget.id = given.id`,
};

const TIGHTEST = {
  name: 'tightest limit on tasks',
  text: 'SELECT least(min(max_tasks), $2::int) AS max FROM godmode.budgets WHERE id = ANY ($1)',
};

/** The lowest limit on the number of tasks that a task is under: its own, or that of one above it. */
export async function tightestTaskLimit(sql: Sql, budget: Budget | null): Promise<number> {
  const [above] = budget?.above.length
    ? await sql.run<{ max: number | null }>(TIGHTEST, [budget.above, budget.maxTasks])
    : [];
  return above?.max ?? budget?.maxTasks ?? BUDGET_DEFAULTS.tasks;
}

interface Count {
  id: string;
  max: number;
  tasks: number;
}

/** The counts of tasks under some budgets, locked for one transaction. */
export class TaskCounts {
  private constructor(
    private readonly sql: Sql,
    private readonly counts: Map<string, Count>,
  ) {}

  static async lock(sql: Sql, parents: BudgetedTask[]): Promise<TaskCounts> {
    if (parents.length === 0) return new TaskCounts(sql, new Map());
    const owners = parents.filter(({ budget }) => budget.maxTasks !== null);
    await sql.run(ENSURE, [owners.map(({ id }) => id), owners.map(({ budget }) => budget.maxTasks)]);
    const counts = await sql.run<Count>(LOCK, [parents.flatMap(({ id, budget }) => budgetIdsOf(id, budget))]);
    return new TaskCounts(sql, new Map(counts.map((count) => [count.id, count])));
  }

  /** Counts new children against every budget over them. If one would be exceeded, it counts none and returns why. */
  charge({ id, budget }: BudgetedTask, children: number): string | undefined {
    if (children > 0 && budget.depth >= budget.maxDepth) {
      return `A child would be ${budget.depth + 1} levels deep, and budget.depth allows ${budget.maxDepth}.`;
    }
    const counts = budgetIdsOf(id, budget).flatMap((owner) => this.counts.get(owner) ?? []);
    const full = counts.find(({ tasks, max }) => tasks + children > max);
    if (full) {
      return `${children} more would make ${full.tasks + children} tasks under ${full.id}, and its budget.tasks allows ${full.max}.`;
    }
    for (const count of counts) count.tasks += children;
    return undefined;
  }

  async save(): Promise<void> {
    const counts = [...this.counts.values()];
    if (counts.length > 0)
      await this.sql.run(SAVE, [counts.map(({ id }) => id), counts.map(({ tasks }) => tasks)]);
  }
}
