import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from '#protocol';
import { assertScope, type Caller } from './access.js';
import { Authenticator } from './authenticator.js';
import { COOKIE, SIGN_IN_PATH } from './sign-in.js';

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
export class Guard implements OnModuleInit {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly host: HttpAdapterHost<FastifyAdapter>,
  ) {}

  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance();
    fastify.decorateRequest('caller', null);
    fastify.addHook('onRequest', (request, reply) => this.check(request, reply));
  }

  private async check(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { config, url = '' } = request.routeOptions;
    const access = config.access ?? 'admin';
    if (access === 'public' || DOCUMENTATION.test(url)) return;
    try {
      request.caller = await this.identify(request);
    } catch (error) {
      const mustSignIn = error instanceof Refusal && error.code === 'unauthorized' && wantsPage(request);
      if (!mustSignIn) throw error;
      await reply.redirect(`${SIGN_IN_PATH}?next=${encodeURIComponent(request.url)}`, 303);
      return;
    }
    assertScope(request.caller, access);
  }

  private identify({ headers, method, server }: FastifyRequest): Promise<Caller> {
    // A cookie can only read, so another site cannot make a signed-in browser change anything.
    const mayUseCookie = !headers.authorization && (method === 'GET' || method === 'HEAD');
    const cookie = mayUseCookie ? server.parseCookie(headers.cookie ?? '')[COOKIE] : undefined;
    return cookie ? this.authenticator.byCookie(cookie) : this.authenticator.byHeader(headers.authorization);
  }
}
