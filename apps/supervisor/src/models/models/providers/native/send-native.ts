// A request to the Responses API or to Anthropic's, whose reply goes to the caller as it came.
import { APICallError } from '@ai-sdk/provider';
import { createParser } from 'eventsource-parser';
import { LIMITS } from '#protocol';
import { formatMegabytes } from '#util/text';
import type { ProviderConfig } from '../../../../config/index.js';
import type { JsonObject, NativeEvent, NativeRequest, OnDelta } from '../../chat-params.js';
import { Fault, type TokenCounts } from '../../faults.js';
import { fieldAt } from '../field-at.js';
import { ErrorInReply, holdsError, parseBody } from '../provider-error.js';
import { providerFetch } from '../provider-fetch.js';
import { answeredByOf, type ProviderReply } from '../to-reply.js';
import { tokensOf } from '../usage.js';
import { ANTHROPIC_FORMAT } from './anthropic-format.js';
import type { NativeFormat } from './native-reply.js';
import { RESPONSES_FORMAT } from './responses-format.js';

const ANTHROPIC_VERSION = '2023-06-01';

/** A stream repeats its text several times, and wraps each token in an event. */
const MAX_STREAM_CHARS = 32 * LIMITS.payloadBytes;

const tooLarge = () => new Fault('too_large', `The limit is ${formatMegabytes(LIMITS.payloadBytes)}.`);

/** Gives a response whose status is a success, and throws for any other. */
export async function postNative(
  { baseUrl, kind, key = '' }: ProviderConfig,
  path: string,
  { body, headers }: Pick<NativeRequest, 'body' | 'headers'>,
  signal: AbortSignal,
): Promise<Response> {
  const url = baseUrl.replace(/\/+$/, '') + path;
  const own: Record<string, string> =
    kind === 'anthropic'
      ? { 'anthropic-version': ANTHROPIC_VERSION, ...headers, 'x-api-key': key }
      : { authorization: `Bearer ${key}` };
  const response = await providerFetch(url, {
    headers: { ...own, 'content-type': 'application/json' },
    body: JSON.stringify(body),
    signal,
  });
  if (response.ok) return response;
  const { status: statusCode, statusText: message } = response;
  const responseBody = await response.text();
  throw new APICallError({ message, url, requestBodyValues: undefined, statusCode, responseBody });
}

async function* textOf({ body }: Response, maxChars: number): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let chars = 0;
  for await (const bytes of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((chars += bytes.length) > maxChars) throw tooLarge();
    yield decoder.decode(bytes, { stream: true });
  }
}

async function readWhole(response: Response): Promise<unknown> {
  let text = '';
  for await (const piece of textOf(response, LIMITS.payloadBytes)) text += piece;
  const reply = parseBody(text);
  if (fieldAt(reply, 'error') && holdsError(reply)) throw new ErrorInReply(reply, false);
  return reply;
}

/** Its last event is not passed on, since that must wait until the reply has been recorded. */
async function readStream(response: Response, format: NativeFormat, onDelta: OnDelta): Promise<unknown> {
  const join = format.joiner();
  const held: NativeEvent[] = [];
  let hasOutput = false;
  let reply: JsonObject | undefined;
  const parser = createParser({
    onEvent({ data }) {
      const event = parseBody(data) as NativeEvent | undefined;
      if (reply || typeof event?.type !== 'string') return;
      if (event.type === 'error' || event.type === 'response.failed')
        throw new ErrorInReply(event, hasOutput);
      reply = join(event);
      if (!reply) held.push(event);
      if (!hasOutput && format.isPreamble(event)) return;
      hasOutput = true;
      for (const each of held.splice(0)) onDelta({ type: 'event', event: each });
    },
  });
  for await (const piece of textOf(response, MAX_STREAM_CHARS)) parser.feed(piece);
  if (JSON.stringify(reply ?? null).length > LIMITS.payloadBytes) throw tooLarge();
  return reply;
}

export async function sendNative(
  provider: ProviderConfig,
  request: Pick<NativeRequest, 'api' | 'body' | 'headers'>,
  signal: AbortSignal,
  onDelta: OnDelta,
): Promise<{ value: ProviderReply; tokens?: TokenCounts }> {
  const format = request.api === 'anthropic' ? ANTHROPIC_FORMAT : RESPONSES_FORMAT;
  const response = await postNative(provider, format.path, request, signal);
  const native = await (request.body.stream ? readStream(response, format, onDelta) : readWhole(response));
  const read = format.read(native);
  if (!read) throw new Fault('broken_reply', 'It ended before the reply did.');
  const { counts, ...reply } = read;
  return {
    value: { ...reply, answeredBy: answeredByOf(fieldAt(native, 'model')), native: native as JsonObject },
    tokens: tokensOf(counts, reply.text !== '' || reply.toolCalls.length > 0),
  };
}
