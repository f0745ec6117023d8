import { Injectable } from '@nestjs/common';
import { attemptKey, type Hello, Refusal, type Registration, type Status } from '#protocol';
import { log } from '#telemetry';
import type { Caller } from '../../access/index.js';
import { Config } from '../../config/index.js';
import { TaskScans } from '../../engine/index.js';
import { Catalog, Fleet, newestVersion, WorkerStore } from '../../fleet/index.js';
import { Hints } from '../../platform/index.js';
import { asRejoined, Session, type Wire } from './session.js';
import { Sessions } from './sessions.js';
import type { Reception } from './worker-connection.js';

/** What other replicas must hear of at once, unlike timings, which change with every heartbeat. */
function outlineOf({ presence }: Session): string {
  return JSON.stringify([presence.state, presence.offers.map(({ name, health }) => [name, health])]);
}

/** The rest of a worker's agents still run, unless there are none. */
function tellOfUnlisted({ unlisted, offered, wire }: Session, registerOnly: boolean): void {
  if (unlisted.length === 0) return;
  const message = `This worker's key does not list these agents, so they are not registered: ${unlisted.join(', ')}.`;
  if (registerOnly || offered.length === 0) throw new Refusal('forbidden', message);
  wire.send({ type: 'notice', message });
}

/** A worker's arrival, heartbeats and departure, as the registry records them. */
@Injectable()
export class Enrolment implements Reception {
  constructor(
    private readonly sessions: Sessions,
    private readonly workers: WorkerStore,
    private readonly catalog: Catalog,
    private readonly fleet: Fleet,
    private readonly scans: TaskScans,
    private readonly hints: Hints,
    private readonly config: Config,
  ) {}

  /** The worker keeps the attempts that Postgres still counts as its own, and is told to abort the rest. */
  async join(hello: Hello, wire: Wire, caller: Caller): Promise<Session> {
    const session = new Session(hello, wire, caller);
    await this.register(session, hello.registerOnly);
    await this.workers.join(hello.worker, session.sessionId, session.presence, caller.key?.id);

    const { running } = await this.scans.runningIn([session]);
    const tasks = new Map(
      running.map((task) => [attemptKey({ taskId: task.id, attempt: task.attempt }), asRejoined(task)]),
    );
    wire.send({ type: 'welcome', leaseMs: this.config.settings.leaseMs, redaction: this.config.redaction });
    for (const listed of hello.attempts) {
      const attempt = { ...listed, task: tasks.get(attemptKey(listed)), toldUpTo: 0 };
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
  apply(session: Session, status: Status): { changed: boolean } {
    const before = outlineOf(session);
    session.update(status);
    return { changed: status.manifests !== undefined || outlineOf(session) !== before };
  }

  async renew(session: Session, status: Status, changed: boolean): Promise<void> {
    if (status.manifests || this.isRolledBack(session)) await this.register(session);
    if (!(await this.workers.renew(session, session.presence))) {
      session.wire.drop('it was declared lost, or has connected to another replica');
      return;
    }
    session.wire.send({ type: 'renewed' });
    if (changed) this.announce(session);
  }

  stopDispatch(session: Session): void {
    this.sessions.remove(session);
  }

  /** A worker that is only disconnected keeps its attempts until its lease runs out. */
  async leave(session: Session, state: 'disconnected' | 'stopped'): Promise<void> {
    this.sessions.remove(session);
    await this.workers.leave(session, state);
    this.hints.send('registry');
  }

  /** Whether the registry has a version of one of its agents that no worker runs any more. */
  private isRolledBack({ offered }: Session): boolean {
    return offered.some(({ name, version }) => {
      const registered = this.catalog.get(name)?.manifest;
      // An agent that has an image needs no worker.
      if (!registered || registered.job) return false;
      return registered.version > Math.max(version, newestVersion(this.fleet.workerPlacements(name)));
    });
  }

  private async register(session: Session, registerOnly = false): Promise<void> {
    const { workerId, offered, role, wire, caller } = session;
    tellOfUnlisted(session, registerOnly);
    const isAdmin = role === 'admin';
    const newestLive = (agent: string) => {
      const others = this.fleet
        .workerPlacements(agent)
        .filter((placement) => placement.workerId !== workerId);
      return isAdmin && registerOnly ? 0 : newestVersion(others);
    };
    await this.fleet.refresh();
    await this.catalog.register(offered, { caller, isAdmin, newestLive });

    const passedOver = isAdmin ? [] : offered.filter((manifest) => this.needsAdmin(manifest));
    if (passedOver.length === 0) return;
    const message = `Only an admin may register or change an agent that has an image: ${passedOver.map(({ name }) => name).join(', ')}.`;
    if (registerOnly) throw new Refusal('forbidden', message);
    wire.send({
      type: 'notice',
      message: `${message} Run \`godmode worker DIR --register-only\` with the admin key.`,
    });
  }

  private needsAdmin(offered: Registration): boolean {
    const known = this.catalog.get(offered.name)?.manifest;
    return (offered.job ?? known?.job) !== undefined && JSON.stringify(offered) !== JSON.stringify(known);
  }

  private announce(session: Session): void {
    this.hints.sendToOthers('registry');
    for (const agent of session.agents) this.hints.send('queue', agent);
  }
}
