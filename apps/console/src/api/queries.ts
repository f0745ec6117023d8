import { MutationCache, QueryCache, QueryClient, useInfiniteQuery } from '@tanstack/react-query';
import { ApiError } from '#client';
import type { Page } from '#protocol/values';
import { token } from './client.js';
import { isOutage, setDisconnected } from './connection.js';

/** How often a page that has no stream polls. A hidden tab does not poll. */
export const POLL_MS = 4000;

let isLeaving = false;

/** Only once: each request that is refused would otherwise abort the visit that the one before began. */
function goToSignIn(): void {
  if (isLeaving) return;
  isLeaving = true;
  location.replace(`/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`);
}

function handleError(error: Error): void {
  if (isOutage(error)) setDisconnected(true);
  // Signing in would not mend a link whose own key is dead.
  if (error instanceof ApiError && error.code === 'unauthorized' && token === undefined) goToSignIn();
}

export const queries: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: handleError }),
  mutationCache: new MutationCache({
    onError: handleError,
    onSettled: () => void queries.invalidateQueries(),
  }),
  defaultOptions: {
    // A browser that is offline can still reach a supervisor on the same machine.
    queries: { retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

export type FetchPage<Item> = (options: { cursor?: string; signal?: AbortSignal }) => Promise<Page<Item>>;

/** A list that is kept fresh, whose `data` is the items of the pages so far. `<More>` fetches the next. */
export function usePages<Item>(queryKey: unknown[], fetchPage: FetchPage<Item>, { isPaused = false } = {}) {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam, signal }) => fetchPage({ cursor: pageParam, signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
    refetchInterval: isPaused ? false : POLL_MS,
    refetchOnWindowFocus: !isPaused,
  });
}

export async function allPages<Item>(fetchPage: FetchPage<Item>): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await fetchPage({ cursor });
    items.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor !== undefined);
  return items;
}
