import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { WebSocketServer } from 'ws';
import { LIMITS, WORKER_SOCKET_PATH } from '#protocol';
import { assertAccess, Sockets, type Upgrade } from '../../access/index.js';
import { Config } from '../../config/index.js';
import { Dispatcher } from './dispatcher.js';
import { Enrolment } from './enrolment.js';
import { ReportRecorder } from './report-recorder.js';
import { type Reception, WorkerConnection } from './worker-connection.js';

/** A pod whose attempt was cancelled must first kill its runner. All that it can still store is what that used. */
const LAST_WORDS_MS = 10_000;

/** Accepts workers' WebSockets on the API's own port. */
@Injectable()
export class WorkerGateway implements BeforeApplicationShutdown {
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: LIMITS.socketMessageBytes });
  private readonly connections = new Set<WorkerConnection>();
  private pods?: Reception;

  constructor(
    private readonly enrolment: Enrolment,
    private readonly recorder: ReportRecorder,
    private readonly dispatcher: Dispatcher,
    private readonly config: Config,
    sockets: Sockets,
  ) {
    sockets.serve(new RegExp(`^${WORKER_SOCKET_PATH}$`), (upgrade) => this.accept(upgrade), {
      lastWordsMs: LAST_WORDS_MS,
    });
  }

  /** Hands on those who come from a Job's pod, with its attempt's token. */
  receivePodsAt(reception: Reception): void {
    this.pods = reception;
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.server.close();
    await this.dispatcher.stop();
    const connections = [...this.connections];
    for (const connection of connections) connection.drop('this replica is stopping');
    await Promise.all(connections.map(({ ended }) => ended));
  }

  private accept({ request, socket, head, caller }: Upgrade): void {
    const pods = caller.pod ? this.pods : undefined;
    if (!pods) assertAccess(caller, 'worker', { admits: ['agents'], fleet: true });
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
