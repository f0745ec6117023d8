import { Injectable } from '@nestjs/common';
import { attemptKey, type Hello, Refusal, type Registration, type Status } from '#protocol';
import { log } from '#telemetry';
import type { Caller } from '../../access/index.js';
import { Config } from '../../config/index.js';
import { TaskScans } from '../../engine/index.js';
import { Catalog, Fleet, newestVersion, WorkerStore } from '../../fleet/index.js';
import { Hints } from '../../platform/index.js';
import { SessionRegistry } from './session-registry.js';
import type { SessionHandler } from './worker-connection.js';
import { asRejoined, type Transport, WorkerSession } from './worker-session.js';

/**
 * The part of a worker's presence that other replicas need at once. Timings are left out: every heartbeat changes them.
 */
function presenceKeyOf({ presence }: WorkerSession): string {
  const { state, offers, faults } = presence;
  return JSON.stringify([state, offers.map(({ name, health }) => [name, health]), faults]);
}

/** Warns a worker of the agents that its key does not list. It is refused if it has no others, or only registers. */
function reportUnlisted({ unlisted, offered, transport }: WorkerSession, registerOnly: boolean): void {
  if (unlisted.length === 0) return;
  const message = `This worker's key does not list these agents, so they are not registered: ${unlisted.join(', ')}.`;
  if (registerOnly || offered.length === 0) throw new Refusal('forbidden', message);
  transport.send({ type: 'notice', message });
}

/** Records a worker's connection, heartbeats and disconnection in the registry. */
@Injectable()
export class WorkerSessionHandler implements SessionHandler {
  constructor(
    private readonly sessions: SessionRegistry,
    private readonly workers: WorkerStore,
    private readonly catalog: Catalog,
    private readonly fleet: Fleet,
    private readonly scans: TaskScans,
    private readonly hints: Hints,
    private readonly config: Config,
  ) {}

  /** The worker keeps the attempts that Postgres still counts as its own, and is told to abort the rest. */
  async join(hello: Hello, transport: Transport, caller: Caller): Promise<WorkerSession> {
    const session = new WorkerSession(hello, transport, caller);
    await this.register(session, hello.registerOnly);
    await this.workers.join(hello.worker, session.sessionId, session.presence, caller.key?.id);
    // This replica knows the agents of its own workers at once, but their faults only from Postgres.
    if (session.presence.faults.length > 0) await this.fleet.refresh();

    const { running } = await this.scans.runningIn([session]);
    const tasks = new Map(
      running.map((task) => [attemptKey({ taskId: task.id, attempt: task.attempt }), asRejoined(task)]),
    );
    transport.send({
      type: 'welcome',
      leaseMs: this.config.settings.leaseMs,
      redaction: this.config.redaction,
    });
    for (const listed of hello.attempts) {
      const attempt = { ...listed, task: tasks.get(attemptKey(listed)), sentUpTo: 0 };
      session.hold(attempt);
      this.sessions.occupy(session, attempt);
      if (!attempt.task) session.abort(attempt);
    }

    this.sessions.add(session);
    this.announce(session);
    log.info(
      { workerId: session.workerId, agents: session.agents },
      `Worker ${session.workerName} connected`,
    );
    return session;
  }

  /** Takes effect here at once, so that no task is sent to an agent that has just gone down. */
  apply(session: WorkerSession, status: Status): { changed: boolean } {
    const before = presenceKeyOf(session);
    session.update(status);
    return { changed: status.manifests !== undefined || presenceKeyOf(session) !== before };
  }

  async renew(session: WorkerSession, status: Status, changed: boolean): Promise<void> {
    if (status.manifests || this.isRolledBack(session)) await this.register(session);
    if (!(await this.workers.renew(session, session.presence))) {
      session.transport.drop('it was declared lost, or has connected to another replica');
      return;
    }
    session.transport.send({ type: 'renewed' });
    if (changed) this.announce(session);
  }

  stopDispatch(session: WorkerSession): void {
    this.sessions.remove(session);
  }

  /** A worker that is only disconnected keeps its attempts until its lease runs out. */
  async leave(session: WorkerSession, state: 'disconnected' | 'stopped'): Promise<void> {
    this.sessions.remove(session);
    await this.workers.leave(session, state);
    this.hints.send('registry');
  }

  /** Whether the registry has a version of one of its agents that no worker runs any more. */
  private isRolledBack({ offered }: WorkerSession): boolean {
    return offered.some(({ name, version }) => {
      const registered = this.catalog.get(name)?.manifest;
      // An agent that has an image needs no worker.
      if (!registered || registered.job) return false;
      return registered.version > Math.max(version, newestVersion(this.fleet.workerPlacements(name)));
    });
  }

  private async register(session: WorkerSession, registerOnly = false): Promise<void> {
    const { workerId, offered, role, transport, caller } = session;
    reportUnlisted(session, registerOnly);
    const isAdmin = role === 'admin';
    const newestLive = (agent: string) => {
      const others = this.fleet
        .workerPlacements(agent)
        .filter((placement) => placement.workerId !== workerId);
      return isAdmin && registerOnly ? 0 : newestVersion(others);
    };
    await this.fleet.refresh();
    await this.catalog.register(offered, { caller, isAdmin, newestLive });

    const skipped = isAdmin ? [] : offered.filter((manifest) => this.needsAdmin(manifest));
    if (skipped.length === 0) return;
    const message = `Only an admin may register or change an agent that has an image: ${skipped.map(({ name }) => name).join(', ')}.`;
    if (registerOnly) throw new Refusal('forbidden', message);
    transport.send({
      type: 'notice',
      message: `${message} Run \`godmode worker DIR --register-only\` with the admin key.`,
    });
  }

  private needsAdmin(offered: Registration): boolean {
    const known = this.catalog.get(offered.name)?.manifest;
    return (offered.job ?? known?.job) !== undefined && JSON.stringify(offered) !== JSON.stringify(known);
  }

  private announce(session: WorkerSession): void {
    this.hints.sendToOthers('registry');
    for (const agent of session.agents) this.hints.send('queue', agent);
  }
}
