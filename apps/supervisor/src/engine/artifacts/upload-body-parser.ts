import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';

const UNREAD = 'application/x-godmode-unread';

/** Leaves an upload's body for its controller to stream. Every other body is read whole, as JSON. */
@Injectable()
export class UploadBodyParser implements OnModuleInit {
  constructor(private readonly host: HttpAdapterHost<FastifyAdapter>) {}

  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance();
    fastify.addContentTypeParser(UNREAD, (_request, _body, done) => done(null));
    fastify.addHook('preParsing', (request, _reply, body, done) => {
      // Fastify picks a parser by this header. The raw request keeps the real one.
      const isUpload = request.method === 'PUT' && request.routeOptions.url?.endsWith('/artifacts/:name');
      if (isUpload) request.headers = { 'content-type': UNREAD };
      done(null, body);
    });
  }
}
