import { Injectable } from '@nestjs/common';
import { attemptKey, type Hello } from '#protocol';
import type { Caller } from '../../access/index.js';
import { Config } from '../../config/index.js';
import { PayloadCodec, TaskReads } from '../../engine/index.js';
import { Hints } from '../../platform/index.js';
import {
  asRejoined,
  AttemptStarter,
  type SessionHandler,
  WorkerSession,
  SessionRegistry,
  StepFeed,
  type Transport,
  WorkerGateway,
} from '../dispatch/index.js';
import { LaunchStore } from './launch-store.js';

/**
 * Treats a pod of a pool's image as a worker with one attempt. Its session is built from the launch and not from its
 * hello, so it can offer no agent and hold no other attempt.
 */
@Injectable()
export class PodSessionHandler implements SessionHandler {
  constructor(
    private readonly launches: LaunchStore,
    private readonly reads: TaskReads,
    private readonly payloads: PayloadCodec,
    private readonly sessions: SessionRegistry,
    private readonly starter: AttemptStarter,
    private readonly feed: StepFeed,
    private readonly hints: Hints,
    private readonly config: Config,
    gateway: WorkerGateway,
  ) {
    gateway.setPodHandler(this);
  }

  async join(hello: Hello, transport: Transport, caller: Caller): Promise<WorkerSession> {
    const stored = await this.reads.getFull(caller.attempt?.taskId ?? '', caller.tenant ?? '');
    const { id, name, manifest, task, traceparent } = await this.launches.admit(
      stored,
      caller,
      'pool',
      hello.worker.id,
    );
    const worker = { ...hello.worker, id, name };
    const session = new WorkerSession(
      { ...hello, worker, manifests: [manifest], conditions: [] },
      transport,
      caller,
    );
    const held = { taskId: task.id, attempt: task.attempt, agent: task.agent, mode: task.mode };
    const hasBegun = hello.attempts.some((listed) => attemptKey(listed) === attemptKey(held));
    const history = hasBegun ? undefined : await this.feed.historyOf(task);

    transport.send({
      type: 'welcome',
      leaseMs: this.config.settings.leaseMs,
      redaction: this.config.redaction,
    });
    if (history) {
      const input = this.payloads.decrypt(task.id, 'input', stored.input);
      this.starter.handOver(session, { task, input }, history, traceparent);
    } else {
      session.hold({ ...held, task: asRejoined(task), sentUpTo: 0 });
    }
    this.sessions.occupy(session, held);
    this.sessions.add(session);
    return session;
  }

  apply(): { changed: boolean } {
    return { changed: false };
  }

  /** A pod has no lease. The answer only tells it that this replica is alive. */
  renew({ transport }: WorkerSession): Promise<void> {
    transport.send({ type: 'renewed' });
    return Promise.resolve();
  }

  stopDispatch(session: WorkerSession): void {
    this.sessions.remove(session);
  }

  leave(session: WorkerSession): Promise<void> {
    this.sessions.remove(session);
    this.hints.sendHere('jobs');
    return Promise.resolve();
  }
}
