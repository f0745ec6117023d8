import { setTimeout as sleep } from 'node:timers/promises';
import { DiscordAPIError, HTTPError } from 'discord.js';
import { log } from '#telemetry';
import { type Backoff, backoffDelay } from '#util/backoff';
import { messageOf } from '#util/text';

const BACKOFF: Backoff = { firstMs: 500, maxMs: 30_000 };

export function isRefusal(error: unknown, status?: number): error is DiscordAPIError {
  return error instanceof DiscordAPIError && error.status === (status ?? error.status);
}

/** A 5xx, a timeout, or a fault of the network, whose codes are such as ECONNRESET and UND_ERR_SOCKET. */
function isTransient(error: unknown): boolean {
  if (!(error instanceof Error) || isRefusal(error)) return false;
  const { code = '' } = error as NodeJS.ErrnoException;
  return error instanceof HTTPError || error.name === 'AbortError' || /^(E[A-Z]+$|EAI_|UND_ERR_)/.test(code);
}

/** Retries transient errors until Discord answers, even with a refusal. discord.js handles rate limits itself. */
export async function withRetries<Answer>(call: () => Promise<Answer>, signal: AbortSignal): Promise<Answer> {
  for (let tries = 1; ; tries++) {
    signal.throwIfAborted();
    try {
      return await call();
    } catch (error) {
      if (!isTransient(error)) throw error;
      log.warn({ cause: messageOf(error) }, 'Discord did not answer; trying again');
      await sleep(backoffDelay(tries, BACKOFF), undefined, { signal });
    }
  }
}
