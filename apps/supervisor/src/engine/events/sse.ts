import { pipeline } from 'node:stream/promises';
import type { FastifyReply } from 'fastify';
import { LIMITS } from '#protocol';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { STREAM_HEADERS, type Watch } from '../../platform/index.js';

const HEARTBEAT_MS = 15_000;

/** Answers with server-sent events, and closes `watch` when the client leaves. */
export async function streamTo(
  reply: FastifyReply,
  watch: Watch,
  events: AsyncIterable<string>,
): Promise<void> {
  const { raw } = reply.hijack();
  if (raw.closed) watch.close();
  raw.once('close', () => watch.close());
  // Heartbeats keep this from firing while the client reads.
  raw.setTimeout(LIMITS.stalledStreamMs, () => raw.destroy());
  // The first bytes send the headers, and tell a browser how soon to reconnect.
  raw.writeHead(200, STREAM_HEADERS).write('retry: 1000\n\n');
  // If this breaks off, the client resumes from its cursor.
  await pipeline(events, raw).catch((error: unknown) => log.debug(`A stream broke off: ${messageOf(error)}`));
}

/** Keeps a stream alive until `watch` is woken, and then gives true; or until it is closed. */
export async function* heartbeatsUntil(watch: Watch): AsyncGenerator<string, boolean> {
  while (!(await watch.next(HEARTBEAT_MS))) {
    if (watch.closed) return false;
    yield ':\n\n';
  }
  return true;
}
