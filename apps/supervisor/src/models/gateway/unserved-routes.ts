import { Injectable, NotFoundException, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import { isGatewayPath, sendProblem } from '../../platform/index.js';

/** Refuses a route that the gateway lacks before the body is read. An upload would otherwise be told that it is not JSON. */
@Injectable()
export class UnservedRoutes implements OnModuleInit {
  constructor(private readonly host: HttpAdapterHost<FastifyAdapter>) {}

  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance();
    fastify.addHook('onRequest', ({ is404, method, url }, reply, done) => {
      if (is404 && isGatewayPath(url)) sendProblem(reply, new NotFoundException(`Cannot ${method} ${url}`));
      else done();
    });
  }
}
