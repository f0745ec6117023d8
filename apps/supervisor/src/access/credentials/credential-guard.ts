import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyRequest } from 'fastify';
import { Refusal } from '#protocol';
import { CredentialReads } from './credential-reads.js';

/** What these routes take is redacted: prompts, events and errors. An output fails its attempt, and a result its step. */
const REDACTED_ROUTES =
  /^\/(openai\/|anthropic\/|v1\/models\/chat$|v1\/attempt\/(result|events|reports|outcome|steps\/:name)$)/;

function mayStore({ method, routeOptions: { url = '', config } }: FastifyRequest): boolean {
  return (
    !['GET', 'HEAD', 'DELETE'].includes(method) && config.access !== 'read' && !REDACTED_ROUTES.test(url)
  );
}

/** Refuses an attempt's request that would store the value of a credential, whatever the route. */
@Injectable()
export class CredentialGuard implements OnModuleInit {
  constructor(
    private readonly reads: CredentialReads,
    private readonly host: HttpAdapterHost<FastifyAdapter>,
  ) {}

  onModuleInit(): void {
    this.host.httpAdapter.getInstance().addHook('preHandler', (request, _reply, done) => {
      const taskId = request.caller?.attempt?.taskId;
      if (taskId === undefined || !mayStore(request)) done();
      else this.check(taskId, request).then(() => done(), done);
    });
  }

  private async check(taskId: string, { params, query, body }: FastifyRequest): Promise<void> {
    const objection = await this.reads.objectionTo(
      taskId,
      () => JSON.stringify({ path: params, query, body }),
      '',
    );
    if (objection) throw new Refusal('invalid_input', objection);
  }
}
