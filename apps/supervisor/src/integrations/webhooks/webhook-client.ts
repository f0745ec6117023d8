import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { formatDuration } from '#util/text';
import { type DestinationPolicy, ForbiddenDestination } from './destination-policy.js';

export interface OutgoingRequest {
  url: string;
  headers: Record<string, string>;
  body: string;
}

/**
 * The result of one request. `error` is stored unencrypted, so it holds nothing of the URL or of the response's body.
 */
export interface PostResult {
  status: number | null;
  error: string | null;
  retryAfterMs?: number;
}

/** Below the 5 s after which many servers close an idle connection. */
const POOLING = { keepAlive: true, timeout: 4000 };
const DRAIN_MS = 500;
const DRAIN_BYTES = 64 * 1024;

function resultOf({ statusCode: status = 0, headers }: IncomingMessage): PostResult {
  if (status >= 200 && status < 300) return { status, error: null };
  const note = status >= 300 && status < 400 ? ' Redirects are not followed.' : '';
  const retryAfter = headers['retry-after'] ?? '';
  const retryAfterMs = /^\d+$/.test(retryAfter)
    ? Number(retryAfter) * 1000
    : Date.parse(retryAfter) - Date.now();
  return { status, error: `The receiver answered ${status}.${note}`, retryAfterMs: retryAfterMs || 0 };
}

/** Only the status counts. A short body is read, so that its connection can be used again, and any other is cut off. */
function discard(response: IncomingMessage): Promise<void> {
  const timer = setTimeout(() => response.destroy(), DRAIN_MS);
  let bytes = 0;
  response.on('data', (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes > DRAIN_BYTES) response.destroy();
  });
  return new Promise<void>((resolve) => response.once('close', resolve)).finally(() => clearTimeout(timer));
}

/** Makes one request to a receiver. */
export class WebhookClient {
  private readonly plain = new http.Agent(POOLING);
  private readonly secure = new https.Agent(POOLING);
  private isClosed = false;

  constructor(
    private readonly destinations: DestinationPolicy,
    private readonly timeoutMs: number,
  ) {}

  /** It never rejects. */
  async post(outgoing: OutgoingRequest): Promise<PostResult> {
    const deadline = AbortSignal.timeout(this.timeoutMs);
    try {
      const response = await this.request(outgoing, deadline);
      await discard(response);
      return resultOf(response);
    } catch (error) {
      return { status: null, error: this.describeFailure(error, deadline) };
    }
  }

  /** Ends the requests in flight. */
  close(): void {
    this.isClosed = true;
    this.plain.destroy();
    this.secure.destroy();
  }

  private request({ url, headers, body }: OutgoingRequest, signal: AbortSignal): Promise<IncomingMessage> {
    if (this.isClosed) throw new Error('The webhook client is closed');
    const objection = this.destinations.objectionTo(url);
    if (objection) throw new ForbiddenDestination(`The URL ${objection}`);
    const isSecure = new URL(url).protocol === 'https:';
    const options = {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json', 'user-agent': 'godmode' },
      agent: isSecure ? this.secure : this.plain,
      lookup: this.destinations.lookup,
      signal,
    };
    return new Promise((resolve, reject) => {
      const request = (isSecure ? https : http).request(url, options, resolve);
      // After an answer of 101, Node closes the request with neither a response nor an error.
      request.on('error', reject).on('close', reject).end(body);
    });
  }

  private describeFailure(error: unknown, deadline: AbortSignal): string {
    if (error instanceof ForbiddenDestination) return error.message;
    if (this.isClosed) return 'The supervisor stopped before the receiver answered.';
    if (deadline.aborted) return `The receiver did not answer within ${formatDuration(this.timeoutMs)}.`;
    const code = (error as NodeJS.ErrnoException | undefined)?.code ?? 'no answer';
    return `The request failed (${code}).`;
  }
}
