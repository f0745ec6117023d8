// Model clients read their key once, and many attempts share a host. So each call gets its attempt's token here.
import { setTimeout as sleep } from 'node:timers/promises';
import { failure } from '#protocol/failure';
import {
  GATEWAY_APIS,
  hidesErrors,
  NO_ATTEMPT,
  OUTAGE_NOTE,
  OWN_KEY_REMEDY,
  PLACEHOLDER_KEY,
  STEP_HEADER,
  TRY_HEADER,
} from '#protocol/gateway';
import { scopes } from '#sdk/journal/step-scope';
import { backoffDelay } from '#util/backoff';
import { currentAttempt, type RunningAttempt } from './running-attempt.js';

const BACKOFF = { firstMs: 100, maxMs: 2000 };

/** An answer and not an exception, which clients would report only as a connection that failed. Both APIs' clients read it. */
function refusal(message: string): Response {
  const error = { type: 'authentication_error', code: 'unauthorized', message };
  return Response.json({ type: 'error', error }, { status: 401 });
}

function addStep(headers: Headers): void {
  const step = scopes.getStore()?.step;
  if (!step || step.isOver || headers.has(STEP_HEADER)) return;
  step.hasCalledModel = true;
  headers.set(STEP_HEADER, encodeURIComponent(step.recorded.name));
  headers.set(TRY_HEADER, String(step.recorded.tries ?? 1));
}

const isNetworkError = (error: unknown) =>
  error instanceof TypeError && error.cause instanceof Error && 'code' in error.cause;

/** A stream that has begun cannot be sent again, so its attempt is told if it breaks off. */
function watched(response: Response, attempt: RunningAttempt, onEnd: () => void): Response {
  if (!response.body || !response.headers.get('content-type')?.startsWith('text/event-stream')) {
    onEnd();
    return response;
  }
  const reader = (response.body as ReadableStream<Uint8Array>).getReader();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      try {
        const { done, value } = await reader.read();
        if (done) {
          onEnd();
          return controller.close();
        }
        if (Buffer.from(value).includes(OUTAGE_NOTE)) attempt.isCutOff = true;
        controller.enqueue(value);
      } catch (error) {
        if (isNetworkError(error)) attempt.isCutOff = true;
        throw error;
      }
    },
    cancel(reason) {
      onEnd();
      return reader.cancel(reason);
    },
  });
  return new Response(body, response);
}

/** At its own timeout, too, the AI SDK would give half a reply as the answer. Gives a function that stops watching. */
function failAtTimeout(
  attempt: RunningAttempt,
  headers: Headers,
  { body, signal }: RequestInit = {},
): () => void {
  const onAbort = () => {
    const isTimeout = (signal?.reason as Error | undefined)?.name === 'TimeoutError';
    if (!isTimeout || typeof body !== 'string' || !hidesErrors(headers.get('user-agent'), JSON.parse(body)))
      return;
    const message =
      "A stream of the AI SDK reached its `timeout` before the model's reply had ended. A call may also wait for a budget, or for its provider.";
    attempt.end(failure('model_error', message, true));
  };
  signal?.addEventListener('abort', onAbort);
  return () => signal?.removeEventListener('abort', onAbort);
}

/** A client gives up within seconds, and a supervisor's restart would then fail the attempt. */
async function despiteOutage(
  send: () => Promise<Response>,
  attempt: RunningAttempt,
  signal?: AbortSignal | null,
) {
  for (let tries = 1; ; tries++) {
    const isOver = () => attempt.ended || attempt.isAborted || signal?.aborted === true;
    try {
      const response = await send();
      if (response.status !== 503 || isOver()) return response;
      await response.body?.cancel();
    } catch (error) {
      if (!isNetworkError(error) || isOver()) throw error;
    }
    await sleep(backoffDelay(tries, BACKOFF));
  }
}

/** Call it before any agent's code is loaded, since clients keep the `fetch` that they first find. */
export function routeModelCalls(supervisorUrl: string): void {
  const plainFetch = globalThis.fetch;
  const bases = GATEWAY_APIS.map(({ path }) => `${supervisorUrl.replace(/\/+$/, '')}${path}/`);

  globalThis.fetch = async (input, init) => {
    const url = input instanceof Request ? input.url : String(input);
    const headers = new Headers(init?.headers ?? (input instanceof Request ? input.headers : undefined));
    const keyed = [...headers].filter(([, value]) => value.includes(PLACEHOLDER_KEY));
    if (!bases.some((base) => url.startsWith(base))) {
      if (keyed.length === 0 && !url.includes(PLACEHOLDER_KEY)) return plainFetch(input, init);
      return refusal(`The gateway does not serve ${new URL(url).origin}. ${OWN_KEY_REMEDY}`);
    }

    const attempt = currentAttempt();
    if (!attempt || attempt.ended) return keyed.length > 0 ? refusal(NO_ATTEMPT) : plainFetch(input, init);
    for (const [name, value] of keyed)
      headers.set(name, value.replace(PLACEHOLDER_KEY, attempt.assignment.token));
    addStep(headers);
    const send = () => plainFetch(input, { ...init, headers });
    attempt.isCutOff = false;
    const sending = typeof init?.body === 'string' ? despiteOutage(send, attempt, init.signal) : send();
    const onEnd = failAtTimeout(attempt, headers, init);
    return watched(await sending, attempt, onEnd);
  };
}
