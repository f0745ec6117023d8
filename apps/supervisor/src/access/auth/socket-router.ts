import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import { Refusal } from '#protocol';
import { toProblem } from '../../platform/index.js';
import { Authenticator } from './authenticator.js';
import type { Caller } from './caller.js';
import { RevocationWatcher } from './revocation-watcher.js';

export interface Upgrade {
  request: IncomingMessage;
  socket: Duplex;
  head: Buffer;
  caller: Caller;
  /** What the path's groups matched, still percent-encoded. */
  params: string[];
}

/** It checks what the caller may do, and throws to refuse. */
type Accept = (upgrade: Upgrade) => void | Promise<void>;

function refuseUpgrade(socket: Duplex, error: unknown): void {
  const problem = toProblem(error);
  const body = JSON.stringify(problem);
  const head = [
    `HTTP/1.1 ${problem.status} ${problem.title}`,
    'content-type: application/problem+json',
    `content-length: ${Buffer.byteLength(body)}`,
    'connection: close',
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}

/** Routes every WebSocket upgrade. It authenticates each, and closes it when its key is revoked. */
@Injectable()
export class SocketRouter implements OnApplicationBootstrap {
  private readonly routes: { path: RegExp; accept: Accept; closeGraceMs: number }[] = [];

  constructor(
    private readonly host: HttpAdapterHost<FastifyAdapter>,
    private readonly authenticator: Authenticator,
    private readonly revocations: RevocationWatcher,
  ) {}

  /** A socket that an attempt's token opened outlives the attempt by `closeGraceMs`. */
  serve(path: RegExp, accept: Accept, { closeGraceMs = 0 } = {}): void {
    this.routes.push({ path, accept, closeGraceMs });
  }

  onApplicationBootstrap(): void {
    const { server } = this.host.httpAdapter.getInstance();
    server.on('upgrade', (request: IncomingMessage, socket: Duplex, head: Buffer) => {
      socket.on('error', () => socket.destroy());
      this.open(request, socket, head).catch((error: unknown) => refuseUpgrade(socket, error));
    });
  }

  private async open(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const [path = ''] = (request.url ?? '').split('?');
    const route = this.routes.find((each) => each.path.test(path));
    if (!route) throw new Refusal('not_found', 'There is no socket at this path.');
    const caller = await this.authenticator.bySocket(request);
    if (socket.destroyed) return;

    this.revocations.assertBelowOpenLimit(caller);
    const close = () => setTimeout(() => socket.destroy(), caller.attempt ? route.closeGraceMs : 0).unref();
    socket.once('close', this.revocations.watch(caller, close));
    await route.accept({ request, socket, head, caller, params: route.path.exec(path)?.slice(1) ?? [] });
  }
}
