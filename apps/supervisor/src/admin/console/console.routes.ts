import { join } from 'node:path';
import files from '@fastify/static';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';

const BUILT = join(import.meta.dirname, '../../../../../console');

const isForPage = ({ url, headers }: FastifyRequest) =>
  !url.startsWith('/v1/') && (headers.accept?.includes('text/html') ?? false);

/** Serves the built console. It holds no data: the page asks the API for that, as whoever is signed in. */
@Injectable()
export class ConsoleRoutes implements OnModuleInit {
  constructor(private readonly host: HttpAdapterHost<FastifyAdapter>) {}

  onModuleInit(): void {
    this.host.httpAdapter.getInstance().register((scope) => this.declare(scope));
  }

  private async declare(scope: FastifyInstance): Promise<void> {
    await scope.register(files, { root: BUILT, serve: false, preCompressed: true });
    const open = { config: { access: 'public' } } as const;
    const sendPage = (reply: FastifyReply) => reply.sendFile('index.html');

    // An asset's name holds the hash of its content.
    scope.get<{ Params: { name: string } }>('/assets/:name', open, ({ params }, reply) =>
      reply.sendFile(params.name, join(BUILT, 'assets'), { immutable: true, maxAge: '1y' }),
    );
    scope.get('/', open, (_request, reply) => sendPage(reply));
    // The page has its own routes. A program that mistypes one of the API's is still told so.
    scope.get('/*', open, (request, reply) => (isForPage(request) ? sendPage(reply) : reply.callNotFound()));
  }
}
