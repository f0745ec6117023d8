import type { FastifyReply } from 'fastify';
import { OUTAGE_NOTE } from '#protocol/gateway';
import { STREAM_HEADERS } from '../../platform/index.js';
import type { JsonObject } from '../models/index.js';
import type { GatewayApi } from './api.js';
import { errorFor, sendError } from './errors.js';

/** A chunk of a chat completion has no `type`. */
function toFrame(event: JsonObject): string {
  const name = typeof event.type === 'string' ? `event: ${event.type.replace(/[\r\n]/g, '')}\n` : '';
  return `${name}data: ${JSON.stringify(event)}\n\n`;
}

/** Answers one request. A stream's headers wait for its first event, so an earlier error can still set the status. */
export class ReplySender {
  constructor(
    private readonly reply: FastifyReply,
    private readonly api: Pick<GatewayApi<never>, 'errorEvent' | 'terminator'>,
    private readonly isStream: boolean,
  ) {}

  send(events: JsonObject[]): void {
    if (this.isStream && events.length > 0) this.open().write(events.map(toFrame).join(''));
  }

  /** Says whether the connection took all of it. */
  finish(whole: JsonObject, lastEvents: () => JsonObject[]): Promise<boolean> {
    const { raw, request } = this.reply;
    const { socket } = request.raw;
    return new Promise((resolve) => {
      if (socket.destroyed) return resolve(false);
      // A response also finishes when its connection breaks with bytes unsent.
      raw.once('finish', () => resolve(!socket.destroyed)).once('close', () => resolve(false));
      if (this.isStream) this.open().end(lastEvents().map(toFrame).join('') + (this.api.terminator ?? ''));
      else void this.reply.status(200).send(whole);
    });
  }

  fail(error: unknown): void {
    const { raw } = this.reply;
    if (!raw.headersSent) return sendError(this.reply, error);
    const refusal = errorFor(error);
    raw.end((refusal.code === 'unavailable' ? OUTAGE_NOTE : '') + toFrame(this.api.errorEvent(refusal)));
  }

  private open(): FastifyReply['raw'] {
    const { raw } = this.reply;
    return raw.headersSent ? raw : this.reply.hijack().raw.writeHead(200, STREAM_HEADERS);
  }
}
