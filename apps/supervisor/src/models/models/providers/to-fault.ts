// Classifies a provider's or the network's error as a `Fault`.
import { APICallError } from '@ai-sdk/provider';
import { z } from 'zod';
import { messageOf, shorten } from '#util/text';
import type { ProviderConfig } from '../../../config/index.js';
import { Fault, type FaultName, NO_TOKENS } from '../faults.js';

const DETAIL_CHARS = 500;
const MAX_RETRY_AFTER_MS = 3_600_000;

/** The request never left, so nothing is billed. */
const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|^\w*CERT\w*$|^ERR_SSL_WRONG|: bad port$/;

/** Matched against an error's code and type. The numbers are Z.ai's. */
const BY_CODE: [RegExp, FaultName][] = [
  [/\b(insufficient_quota|credit_balance_exhausted|billing\w*|1113|130[89]|131\d|132[01])\b/, 'billing'],
  [/\b(context_length_exceeded|exceed_context_size_error|1261)\b/, 'context_window'],
  [/\b(content_filter|content_policy_violation|1301)\b/, 'content_filter'],
  [/\b(model_not_found|1211)\b/, 'unknown_model'],
];

/** For the servers that give only a message, and no code. */
const TOO_LONG = /context (length|window|size|limit)|(prompt|input) is too long|maximum model length/i;
const NO_CREDIT = /credit balance/i;
/** OpenAI's 429 for a request that is larger than the whole rate. No wait would help it. */
const EXCEEDS_RATE_LIMIT = /^request too large/i;

const codeSchema = z.union([z.string(), z.number()]).nullish();
const errorSchema = z.object({ message: z.string(), code: codeSchema, type: codeSchema });
type ProviderError = z.output<typeof errorSchema>;

const bodySchema = z.union([
  z.object({ error: errorSchema }).transform(({ error }) => error),
  z.object({ error: z.string() }).transform(({ error }): ProviderError => ({ message: error })),
  errorSchema,
]);

function errorIn(body: string | undefined): ProviderError | undefined {
  try {
    return bodySchema.parse(JSON.parse(body ?? ''));
  } catch {
    return undefined;
  }
}

function retryAfterIn(headers: Record<string, string> = {}): number | undefined {
  const { 'retry-after-ms': exact, 'retry-after': plain = '' } = headers;
  const ms = [Number(exact), Number(plain) * 1000, Date.parse(plain) - Date.now()].find(Number.isFinite);
  return ms !== undefined && ms > 0 ? Math.min(ms, MAX_RETRY_AFTER_MS) : undefined;
}

function nameByError({ code, type, message }: ProviderError): FaultName | undefined {
  const [, name] = BY_CODE.find(([pattern]) => pattern.test(`${code ?? ''} ${type ?? ''}`)) ?? [];
  if (name) return name;
  if (NO_CREDIT.test(message)) return 'billing';
  if (EXCEEDS_RATE_LIMIT.test(message)) return 'rejected';
  return TOO_LONG.test(message) ? 'context_window' : undefined;
}

function nameByStatus(status: number, hasRetryAfter: boolean): FaultName {
  if (status === 429 || status === 529 || (hasRetryAfter && (status === 402 || status === 503)))
    return 'throttled';
  if (status >= 500 || status === 408 || status === 409) return 'server_error';
  if (status === 401) return 'bad_key';
  if (status === 402) return 'billing';
  if (status === 404) return 'unknown_model';
  return status === 413 ? 'context_window' : 'rejected';
}

function codesOf(error: unknown): string[] {
  if (typeof error !== 'object' || error === null) return [];
  const own = 'code' in error && typeof error.code === 'string' ? [error.code] : [];
  return 'cause' in error ? [...own, ...codesOf(error.cause)] : own;
}

/** A provider may quote the key that it was sent. */
export function quote(text: string, { key }: ProviderConfig): string {
  return shorten(key ? text.replaceAll(key, '[key]') : text, DETAIL_CHARS);
}

function fromHttpError(error: APICallError, status: number, provider: ProviderConfig): Fault {
  const reported = errorIn(error.responseBody) ?? { message: error.message };
  const retryAfterMs = retryAfterIn(error.responseHeaders);
  const name = nameByError(reported) ?? nameByStatus(status, retryAfterMs !== undefined);
  // What a provider says of a wrong key often holds a part of it.
  const detail = name === 'bad_key' ? `Check ${provider.keyVariable}.` : quote(reported.message, provider);
  return new Fault(name, `HTTP ${status}: ${detail}`, { tokens: NO_TOKENS, retryAfterMs });
}

/** It came under status 200, so the work may have begun, and may be billed. */
function fromErrorInReply(reported: ProviderError, provider: ProviderConfig): Fault {
  return new Fault(nameByError(reported) ?? 'server_error', quote(reported.message, provider));
}

export function toFault(error: unknown, provider: ProviderConfig): Fault {
  if (error instanceof Fault) return error;
  if (APICallError.isInstance(error)) {
    const { statusCode = 0, responseBody } = error;
    if (statusCode >= 300) return fromHttpError(error, statusCode, provider);
    const reported = errorIn(responseBody);
    if (reported) return fromErrorInReply(reported, provider);
  }
  const streamed = error instanceof Error ? undefined : bodySchema.safeParse(error).data;
  if (streamed) return fromErrorInReply(streamed, provider);

  const codes = codesOf(error);
  const unreached = [...codes, messageOf(error)].find((code) => NEVER_CONNECTED.test(code));
  if (unreached) return new Fault('unreachable', `${provider.baseUrl}: ${unreached}.`, { tokens: NO_TOKENS });
  return new Fault('broken_reply', codes[0] ?? quote(messageOf(error), provider));
}
