import type {
  BudgetChange,
  BudgetStatus,
  Page,
  Period,
  TenantBudget,
  TenantBudgetRequest,
  UsageGroup,
  UsageLine,
} from '#protocol';
import type { CallOptions, PageOptions } from './options.js';
import type { Routes } from './routes.js';

export interface UsageOptions extends PageOptions {
  /** All four by default; none for one total. */
  groupBy?: UsageGroup[];
  /** Days in UTC, such as 2026-12-31. */
  from?: string;
  to?: string;
  agent?: string;
  model?: string;
}

const taskPath = (id: string) => `/v1/tasks/${encodeURIComponent(id)}/budget`;
const periodPath = (period: Period) => `/v1/budgets/${encodeURIComponent(period)}`;

/** What model calls may cost, for a task or for a tenant, and what they have cost. */
export class Budgets {
  constructor(private readonly routes: Routes) {}

  ofTask(id: string, options: CallOptions = {}): Promise<BudgetStatus> {
    return this.routes.call({ path: taskPath(id) }, options);
  }

  /** Sets a task's ceilings. Tasks that they had paused resume if the new ones allow it. */
  change(id: string, change: BudgetChange, options: CallOptions = {}): Promise<BudgetStatus> {
    return this.routes.call({ method: 'PATCH', path: taskPath(id), body: change }, options);
  }

  /** The tenant's. */
  list(options: PageOptions = {}): Promise<Page<TenantBudget>> {
    return this.routes.page('/v1/budgets', options);
  }

  get(period: Period, options: CallOptions = {}): Promise<TenantBudget> {
    return this.routes.call({ path: periodPath(period) }, options);
  }

  put(period: Period, budget: TenantBudgetRequest, options: CallOptions = {}): Promise<TenantBudget> {
    return this.routes.call({ method: 'PUT', path: periodPath(period), body: budget }, options);
  }

  delete(period: Period, options: CallOptions = {}): Promise<void> {
    return this.routes.call({ method: 'DELETE', path: periodPath(period) }, options);
  }

  usage(options: UsageOptions = {}): Promise<Page<UsageLine>> {
    const { groupBy, from, to, agent, model, limit, cursor } = options;
    const query = { groupBy: groupBy?.join(), from, to, agent, model, limit, cursor };
    return this.routes.call({ path: '/v1/usage', query }, options);
  }
}
