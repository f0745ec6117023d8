import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { WebSocketServer } from 'ws';
import { LIMITS, WORKER_SOCKET_PATH } from '#protocol';
import { assertAccess, SocketRouter, type Upgrade } from '../../access/index.js';
import { Config } from '../../config/index.js';
import { Dispatcher } from './dispatcher.js';
import { ReportRecorder } from './report-recorder.js';
import { type SessionHandler, WorkerConnection } from './worker-connection.js';
import { WorkerSessionHandler } from './worker-session-handler.js';

/**
 * How long a pod's socket stays open after its attempt is cancelled, so that it can kill its runner and report its
 * usage.
 */
const CLOSE_GRACE_MS = 10_000;

/** Accepts workers' WebSockets on the API's own port. */
@Injectable()
export class WorkerGateway implements BeforeApplicationShutdown {
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: LIMITS.socketMessageBytes });
  private readonly connections = new Set<WorkerConnection>();
  private podHandler?: SessionHandler;

  constructor(
    private readonly workerHandler: WorkerSessionHandler,
    private readonly recorder: ReportRecorder,
    private readonly dispatcher: Dispatcher,
    private readonly config: Config,
    sockets: SocketRouter,
  ) {
    sockets.serve(new RegExp(`^${WORKER_SOCKET_PATH}$`), (upgrade) => this.accept(upgrade), {
      closeGraceMs: CLOSE_GRACE_MS,
    });
  }

  /** Sets the handler for connections that come from a Job's pod, with its attempt's token. */
  setPodHandler(handler: SessionHandler): void {
    this.podHandler = handler;
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.server.close();
    await this.dispatcher.stop();
    const connections = [...this.connections];
    for (const connection of connections) connection.drop('this replica is stopping');
    await Promise.all(connections.map(({ ended }) => ended));
  }

  private accept({ request, socket, head, caller }: Upgrade): void {
    const podHandler = caller.pod ? this.podHandler : undefined;
    if (!podHandler) assertAccess(caller, 'worker', { admits: ['agents'], fleet: true });
    this.server.handleUpgrade(request, socket, head, (webSocket) => {
      const { leaseMs } = this.config.settings;
      const connection = new WorkerConnection(
        webSocket,
        caller,
        podHandler ?? this.workerHandler,
        this.recorder,
        leaseMs,
      );
      this.connections.add(connection);
      void connection.ended.then(() => this.connections.delete(connection));
    });
  }
}
