import { allPages, fleetClient } from '../../api/index.js';

/** Summing costs more than listing, and the figures change slowly. */
export const REFRESH_MS = 15_000;
export const DAY_MS = 86_400_000;

export type Group = 'agent' | 'model' | 'tenant' | 'day';

export interface UsageFilter {
  from: string;
  to: string;
  /** Unset for all of them. */
  tenant: string | undefined;
  agent?: string;
  model?: string;
}

/** In UTC, as usage is counted. */
export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);
export const daysAgo = (count: number): string => dayOf(Date.now() - count * DAY_MS);

export const fetchUsage = (filter: UsageFilter, groupBy?: Group[]) =>
  allPages((page) => fleetClient.budgets.usage({ ...filter, ...page, groupBy, limit: 1000 }));
