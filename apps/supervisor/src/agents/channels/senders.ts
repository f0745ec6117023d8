import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Caller } from '../../access/index.js';
import { idempotencyKeyOf, Lineages, parentSpanOf } from '../../engine/index.js';
import type { Sender } from './post.js';

@Injectable()
export class Senders {
  constructor(private readonly lineages: Lineages) {}

  /** A task's token speaks for its agent, and cannot give another name. */
  async of(caller: Caller, tenant: string, request: FastifyRequest): Promise<Sender> {
    const origin = caller.attempt && (await this.lineages.of(caller.attempt.taskId));
    return {
      tenant,
      from: origin?.agent ?? caller.name,
      origin,
      parentSpan: parentSpanOf(request),
      idempotencyKey: idempotencyKeyOf(request),
    };
  }
}
