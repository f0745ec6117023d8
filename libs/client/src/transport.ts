import type { Readable } from 'node:stream';
import type { Problem } from '#protocol';
import { type Backoff, backoffDelay } from '#util/backoff';
import { describeConnectionError } from '#util/connection-error';
import { NotJsonError, stringifyExactly } from '#util/json-values';
import { messageOf } from '#util/text';
import { ApiError } from './errors.js';
import type { ArtifactBody } from './options.js';
import { sleep } from './sleep.js';

export interface Connection {
  url: string;
  key: string | undefined;
  retryFor: number;
}

export type Query = Record<string, string | number | boolean | string[] | undefined>;

export interface Call {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  query?: Query;
  headers?: Record<string, string | undefined>;
  body?: unknown;
  /** Sent as it is, in place of `body`. */
  bytes?: ArtifactBody;
  /** Seconds that the supervisor may hold the request. */
  wait?: number;
  /** Set for a call that is not idempotent, and so is never retried. */
  once?: boolean;
  /** Set for a call whose duration grows with the amount of data. It gets a long timeout. */
  isSlow?: boolean;
  retryFor?: number | undefined;
  signal?: AbortSignal | undefined;
}

const RESPONSE_TIMEOUT_MS = 30_000;
const SLOW_TIMEOUT_MS = 3_600_000;
const BACKOFF: Backoff = { firstMs: 100, maxMs: 2000, jitter: [0.5, 1] };
/** 408 is the answer on a spare connection that `fetch` has left unused for too long. */
const TRANSIENT_STATUSES = new Set([0, 408, 429, 502, 503, 504]);

/** Counts the tries of one call, and backs off between them. */
export class Retries {
  private tries = 0;
  private failingSince?: number;

  constructor(
    private readonly retryFor: number,
    private readonly signal?: AbortSignal,
  ) {}

  /** Waits before the next try, or throws `error` if it is permanent or the time is up. */
  async after(error: unknown): Promise<void> {
    this.signal?.throwIfAborted();
    this.failingSince ??= Date.now();
    const isTransient = error instanceof ApiError && TRANSIENT_STATUSES.has(error.status);
    if (!isTransient || Date.now() - this.failingSince >= this.retryFor) throw error;
    await sleep(backoffDelay(++this.tries, BACKOFF), this.signal);
  }

  reset(): void {
    this.tries = 0;
    this.failingSince = undefined;
  }
}

async function refusalOf(response: Response): Promise<ApiError> {
  const text = await response.text();
  if (response.headers.get('content-type')?.includes('problem+json'))
    return new ApiError(JSON.parse(text) as Problem);
  // A proxy answered, or something that is not a supervisor.
  const detail = `${response.url} answered ${response.status} ${response.statusText}`;
  return new ApiError({ code: 'unreachable', status: response.status, detail });
}

/** A body that JSON would change is refused here, as the supervisor would if it could tell. */
export function jsonBodyOf({ body }: Call): string | undefined {
  try {
    return body === undefined ? undefined : stringifyExactly(body);
  } catch (error) {
    const issues = error instanceof NotJsonError ? [{ path: error.path, message: error.problem }] : [];
    throw new ApiError({ code: 'invalid_request', status: 400, detail: messageOf(error), issues });
  }
}

export class Transport {
  constructor(readonly connection: Connection) {}

  async json<Answer>(call: Call): Promise<Answer> {
    const body = jsonBodyOf(call) ?? call.bytes;
    return this.retrying(call, async () => {
      const limitMs = call.isSlow ? SLOW_TIMEOUT_MS : RESPONSE_TIMEOUT_MS + (call.wait ?? 0) * 1000;
      const response = await this.open(call, AbortSignal.timeout(limitMs), body);
      return (response.status === 204 ? undefined : await response.json()) as Answer;
    });
  }

  /** Only the start of a download is tried again. */
  download(call: Call): Promise<Readable> {
    return this.retrying(call, async () => {
      const { body } = await this.open(call, AbortSignal.timeout(SLOW_TIMEOUT_MS));
      // Not imported, so that the rest of the client also works in a browser.
      return process.getBuiltinModule('node:stream').Readable.from(body ?? [], { objectMode: false });
    });
  }

  retriesFor({ once, retryFor = this.connection.retryFor, signal }: Partial<Call>): Retries {
    return new Retries(once ? 0 : retryFor, signal);
  }

  private async retrying<Answer>(call: Call, tryOnce: () => Promise<Answer>): Promise<Answer> {
    const retries = this.retriesFor(call);
    for (;;) {
      try {
        return await tryOnce();
      } catch (error) {
        await retries.after(this.explain(error));
      }
    }
  }

  /** One try. It resolves with a successful response whose body is still to be read. */
  async open(call: Call, timeout: AbortSignal, body?: ArtifactBody): Promise<Response> {
    const response = await fetch(this.urlOf(call), {
      method: call.method ?? 'GET',
      headers: this.headersOf(call),
      body: body as RequestInit['body'],
      // To be able to follow a redirect, fetch would keep a copy of all that it has streamed.
      ...(call.bytes && { duplex: 'half', redirect: 'error', window: null }),
      signal: call.signal ? AbortSignal.any([call.signal, timeout]) : timeout,
    });
    if (!response.ok) throw await refusalOf(response);
    return response;
  }

  explain(error: unknown): ApiError {
    if (error instanceof ApiError) return error;
    const detail = `Cannot reach God Mode at ${this.connection.url}: ${describeConnectionError(error)}`;
    return new ApiError({ code: 'unreachable', status: 0, detail });
  }

  private urlOf({ path, query = {} }: Call): URL {
    const url = new URL(this.connection.url.replace(/\/+$/, '') + path);
    for (const [name, values] of Object.entries(query)) {
      for (const value of [values ?? []].flat()) url.searchParams.append(name, String(value));
    }
    return url;
  }

  private headersOf({ headers, body, wait }: Call): [string, string][] {
    const { key } = this.connection;
    const all = {
      'content-type': body === undefined ? undefined : 'application/json',
      ...headers,
      authorization: key && `Bearer ${key}`,
      prefer: wait ? `wait=${wait}` : undefined,
    };
    return Object.entries(all).flatMap(([name, value]) => (value ? [[name, value]] : []));
  }
}
