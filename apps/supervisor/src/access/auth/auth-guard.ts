import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from '#protocol';
import { type AccessRules, assertAccess } from './access.js';
import { Authenticator } from './authenticator.js';
import { type Caller, tenantFor } from './caller.js';
import { RevocationWatcher } from './revocation-watcher.js';
import { SIGN_IN_PATH } from './sign-in.js';
import { noSuchTask, TaskAccess } from './task-access.js';

const TASK_ROUTE = '/v1/tasks/:id';
const DEFAULT_RULES: AccessRules = { fleet: true };

type Request = FastifyRequest<{
  Params: { id?: string; name?: string };
  Querystring: { token?: unknown; tenant?: string };
}>;

/** The API's documentation, whose routes a library declares. */
const DOCUMENTATION = /^\/(docs|openapi\.json)(\/|$)/;

function wantsPage({ method, url, headers }: FastifyRequest): boolean {
  return method === 'GET' && !url.startsWith('/v1/') && (headers.accept?.includes('text/html') ?? false);
}

/**
 * Checks every request. It is a Fastify hook and not a Nest guard, so that it also covers Bull Board, and runs
 * before a body is read.
 */
@Injectable()
export class AuthGuard implements OnModuleInit {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly taskAccess: TaskAccess,
    private readonly revocations: RevocationWatcher,
    private readonly host: HttpAdapterHost<FastifyAdapter>,
  ) {}

  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance();
    fastify.decorateRequest('caller', null);
    fastify.addHook('onRequest', (request, reply) => this.check(request as Request, reply));
  }

  private async check(request: Request, reply: FastifyReply): Promise<void> {
    const { config, url = '' } = request.routeOptions;
    const { access = 'admin', rules = config.access ? {} : DEFAULT_RULES } = config;
    if (access === 'public' || DOCUMENTATION.test(url)) return;
    const caller = await this.identify(request, reply);
    if (!caller) return;
    request.caller = caller;
    // Routes refuse the parameters that they do not know.
    delete request.query.token;
    if (request.is404) return;

    const { id = '', name } = request.params;
    assertAccess(caller, access, { room: name, ...rules });
    if (url.startsWith(TASK_ROUTE) && !(await this.taskAccess.includes(caller, id, rules))) {
      throw noSuchTask(tenantFor(caller, request.query.tenant), id);
    }
    this.closeWhenRevoked(caller, reply);
  }

  /** Undefined once it has sent a browser to the form. */
  private async identify(request: FastifyRequest, reply: FastifyReply): Promise<Caller | undefined> {
    try {
      return await this.authenticator.byRequest(request.raw);
    } catch (error) {
      const mustSignIn = error instanceof Refusal && error.code === 'unauthorized' && wantsPage(request);
      if (!mustSignIn) throw error;
      await reply.redirect(`${SIGN_IN_PATH}?next=${encodeURIComponent(request.url)}`, 303);
      return undefined;
    }
  }

  private closeWhenRevoked(caller: Caller, { raw }: FastifyReply): void {
    if (raw.closed) return;
    this.revocations.assertBelowOpenLimit(caller);
    raw.once(
      'close',
      this.revocations.watch(caller, () => raw.destroy()),
    );
  }
}
