import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import { WebSocketServer } from 'ws';
import { LIMITS, Refusal, WORKER_SOCKET_PATH } from '#protocol';
import { assertScope, Authenticator } from '../auth/index.js';
import { Config } from '../config.js';
import { toProblem } from '../http/index.js';
import { Dispatcher } from './dispatcher.js';
import { Enrolment } from './enrolment.js';
import { ReportRecorder } from './report-recorder.js';
import { type Reception, WorkerConnection } from './worker-connection.js';

function refuseUpgrade(socket: Duplex, error: unknown): void {
  const problem = toProblem(error);
  const body = JSON.stringify(problem);
  const head = [
    `HTTP/1.1 ${problem.status} ${problem.title}`,
    'content-type: application/problem+json',
    `content-length: ${Buffer.byteLength(body)}`,
    'connection: close',
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`);
}

/** Accepts workers' WebSockets on the API's own port. */
@Injectable()
export class WorkerGateway implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: LIMITS.socketMessageBytes });
  private readonly connections = new Set<WorkerConnection>();
  private pods?: Reception;

  constructor(
    private readonly host: HttpAdapterHost<FastifyAdapter>,
    private readonly authenticator: Authenticator,
    private readonly enrolment: Enrolment,
    private readonly recorder: ReportRecorder,
    private readonly dispatcher: Dispatcher,
    private readonly config: Config,
  ) {}

  /** Hands on those who come from a Job's pod, with its attempt's token. */
  receivePodsAt(reception: Reception): void {
    this.pods = reception;
  }

  onApplicationBootstrap(): void {
    const { server } = this.host.httpAdapter.getInstance();
    server.on('upgrade', (request: IncomingMessage, socket: Duplex, head: Buffer) => {
      socket.on('error', () => socket.destroy());
      this.accept(request, socket, head).catch((error: unknown) => refuseUpgrade(socket, error));
    });
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.server.close();
    await this.dispatcher.stop();
    const connections = [...this.connections];
    for (const connection of connections) connection.drop('this replica is stopping');
    await Promise.all(connections.map(({ ended }) => ended));
  }

  private async accept(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    if (request.url !== WORKER_SOCKET_PATH)
      throw new Refusal('not_found', 'There is no socket at this path.');
    const caller = await this.authenticator.byHeader(request.headers.authorization);
    const pods = caller.pod ? this.pods : undefined;
    if (!pods) assertScope(caller, 'worker');
    this.server.handleUpgrade(request, socket, head, (webSocket) => {
      const { leaseMs } = this.config.settings;
      const connection = new WorkerConnection(
        webSocket,
        caller,
        pods ?? this.enrolment,
        this.recorder,
        leaseMs,
      );
      this.connections.add(connection);
      void connection.ended.then(() => this.connections.delete(connection));
    });
  }
}
