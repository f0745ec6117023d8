import type {
  AppendRequest,
  ConsolidationResult,
  ConsolidationWork,
  DocumentRequest,
  ImportRequest,
  Loaded,
  Memory,
  MemoryContext,
  MemoryFilter,
  MemoryKind,
  MemoryRequest,
  Page,
  Recalled,
  SearchRequest,
} from '#protocol';
import type { CallOptions, PageOptions } from './options.js';
import { randomKey, type Routes } from './routes.js';

export interface RememberOptions extends CallOptions {
  /** Give your own to stay safe across restarts of your program. Retries within a call are always safe. */
  idempotencyKey?: string;
}

export interface MemoryListOptions extends PageOptions {
  subject?: string;
  thread?: string;
  source?: string;
  kind?: MemoryKind;
  order?: 'newest' | 'oldest';
}

type Items<Item> = { items: Item[] };

const pathOf = (agent: string, rest = '') => `/v1/agents/${encodeURIComponent(agent)}/memories${rest}`;
const consolidationPath = (id: string) => `/v1/consolidations/${encodeURIComponent(id)}`;

/** Wherever an agent is named, `_shared` stands for the tenant's shared knowledge. */
export class Memories {
  constructor(private readonly routes: Routes) {}

  remember(agent: string, memory: MemoryRequest, options: RememberOptions = {}): Promise<Memory> {
    return this.store(pathOf(agent), memory, options);
  }

  /** Up to 1,000, all or none. It takes what `list` gives. */
  async rememberAll(
    agent: string,
    memories: ImportRequest[],
    options: RememberOptions = {},
  ): Promise<Memory[]> {
    return (await this.store<Items<Memory>>(pathOf(agent, '/batch'), { memories }, options)).items;
  }

  /** Stores text or Markdown in chunks, in place of that source's earlier ones. */
  load(agent: string, document: DocumentRequest, options: CallOptions = {}): Promise<Loaded> {
    return this.post(pathOf(agent, '/documents'), document, options, true);
  }

  async search(agent: string, search: SearchRequest, options: CallOptions = {}): Promise<Recalled[]> {
    return (await this.post<Items<Recalled>>(pathOf(agent, '/search'), search, options)).items;
  }

  list(agent: string, options: MemoryListOptions = {}): Promise<Page<Memory>> {
    const { subject, thread, source, kind, order, limit, cursor } = options;
    const query = { subject, thread, source, kind, order, limit, cursor };
    return this.routes.call({ path: pathOf(agent), query }, options);
  }

  /** Those that still exist, in the order of `ids`. */
  async lookUp(agent: string, ids: string[], options: CallOptions = {}): Promise<Memory[]> {
    return (await this.post<Items<Memory>>(pathOf(agent, '/lookup'), { ids }, options)).items;
  }

  /** Gives how many were removed, with those that were made from them. */
  async forget(agent: string, filter: MemoryFilter, options: CallOptions = {}): Promise<number> {
    return (await this.post<{ count: number }>(pathOf(agent, '/forget'), filter, options, true)).count;
  }

  /** Removes a subject from every agent's memory, and gives how many memories that was. */
  async erase(subject: string, options: CallOptions = {}): Promise<number> {
    const call = { method: 'DELETE', path: '/v1/memories', query: { subject }, isSlow: true } as const;
    return (await this.routes.call<{ count: number }>(call, options)).count;
  }

  /** With an attempt's token: its thread's summary and window, and what `query` recalls. */
  context(agent: string, query?: string, options: CallOptions = {}): Promise<MemoryContext> {
    return this.post(pathOf(agent, '/context'), { query }, options);
  }

  /** With an attempt's token: adds messages to its thread. */
  async append(agent: string, request: AppendRequest, options: CallOptions = {}): Promise<Memory[]> {
    return (await this.post<Items<Memory>>(pathOf(agent, '/messages'), request, options)).items;
  }

  /** With the token of a consolidation's task, as is `conclude`. */
  consolidation(id: string, options: CallOptions = {}): Promise<ConsolidationWork> {
    return this.routes.call({ path: consolidationPath(id) }, options);
  }

  conclude(id: string, result: ConsolidationResult, options: CallOptions = {}): Promise<void> {
    return this.routes.call({ method: 'PUT', path: consolidationPath(id), body: result }, options);
  }

  private post<Answer>(path: string, body: object, options: CallOptions, isSlow = false): Promise<Answer> {
    return this.routes.call({ method: 'POST', path, body, isSlow }, options);
  }

  private store<Answer>(path: string, body: object, options: RememberOptions): Promise<Answer> {
    const headers = { 'idempotency-key': options.idempotencyKey ?? randomKey() };
    return this.routes.call({ method: 'POST', path, body, headers }, options);
  }
}
