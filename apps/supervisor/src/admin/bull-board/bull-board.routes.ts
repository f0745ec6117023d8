import { createBullBoard } from '@bull-board/api';
import { FastifyAdapter as BullBoardAdapter } from '@bull-board/fastify';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';
import { Refusal } from '#protocol';
import { TaskReads, TaskViews } from '../../engine/index.js';
import { Catalog } from '../../fleet/index.js';
import { type AgentQueue, Queues, sendProblem } from '../../platform/index.js';
import { AgentQueueAdapter, type FindError } from './agent-queue-adapter.js';

const PATH = '/queues';
const READ_ONLY =
  'Bull Board is read-only, because Postgres is the truth. Cancel and retry tasks through the API.';

/** The page would otherwise tell a third party of every page load, and wait for it on a closed network. */
const WEB_FONT = /<link href="https:\/\/fonts\.[^>]*>/;

/** Serves Bull Board. Its routes name no scope, so they need an admin. */
@Injectable()
export class BullBoardRoutes implements OnApplicationBootstrap {
  private readonly pages = new BullBoardAdapter().setBasePath(PATH);
  private readonly board = createBullBoard({
    queues: [],
    serverAdapter: this.pages,
    options: { uiConfig: { boardTitle: 'God Mode', hideRedisDetails: true } },
  });
  /** The description with which each queue is shown. */
  private readonly shown = new Map<AgentQueue, string>();

  constructor(
    private readonly host: HttpAdapterHost<FastifyAdapter>,
    private readonly catalog: Catalog,
    private readonly queues: Queues,
    private readonly reads: TaskReads,
    private readonly views: TaskViews,
  ) {}

  onApplicationBootstrap(): void {
    this.host.httpAdapter.getInstance().register((scope) => this.declare(scope));
  }

  private async declare(scope: FastifyInstance): Promise<void> {
    // Bull Board's own error handler would turn a refusal, such as a missing key, into a 500.
    scope.addHook('onRoute', (route) => {
      route.errorHandler = (error, _request, reply) => sendProblem(reply, error);
    });
    scope.addHook('onRequest', ({ method }, _reply, done) => {
      this.showNewQueues();
      done(method === 'GET' || method === 'HEAD' ? undefined : new Refusal('forbidden', READ_ONLY));
    });
    scope.addHook('onSend', (_request, reply, body, done) => {
      const isPage = typeof body === 'string' && String(reply.getHeader('content-type')).includes('html');
      done(null, isPage ? body.replace(WEB_FONT, '') : body);
    });
    await scope.register(this.pages.registerPlugin(), { prefix: PATH });
  }

  private showNewQueues(): void {
    for (const { manifest } of this.catalog.all())
      this.queues.of({ agent: manifest.name, version: 0, cluster: '' });
    for (const queue of this.queues.opened()) {
      const description = queue.version
        ? `Tasks that began on version ${queue.version}, and are resumed or retried.`
        : (this.catalog.get(queue.agent)?.manifest.description ?? '');
      if (this.shown.get(queue) === description) continue;
      this.shown.set(queue, description);
      this.board.addQueue(new AgentQueueAdapter(queue, description, this.findError));
    }
  }

  private readonly findError: FindError = async ({ taskId, jobNumber }) => {
    const attempt = await this.reads.attemptOf(taskId, jobNumber);
    return attempt && this.views.describeAttempt(attempt).error;
  };
}
