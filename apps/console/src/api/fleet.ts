import { queryOptions } from '@tanstack/react-query';
import { client } from './client.js';
import { allPages, POLL_MS } from './queries.js';

export const agentsQuery = queryOptions({
  queryKey: ['fleet', 'agents'],
  queryFn: () => allPages((page) => client.agents({ ...page, limit: 1000 })),
  refetchInterval: POLL_MS,
});

export const workersQuery = queryOptions({
  queryKey: ['fleet', 'workers'],
  queryFn: () => allPages((page) => client.workers({ ...page, limit: 1000 })),
  refetchInterval: POLL_MS,
});
