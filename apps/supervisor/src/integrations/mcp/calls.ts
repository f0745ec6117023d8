import { setTimeout as sleep } from 'node:timers/promises';
import type { CallToolResult, Progress } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { isFinal, type Manifest, MCP_WAIT_SECONDS, type Task } from '#protocol';
import { parseRequest } from '#validation/parse';
import {
  assertAccess,
  AuditLog,
  type Caller,
  hasScope,
  noSuchTask,
  TaskAccess,
  TASK_BINDINGS,
} from '../../access/index.js';
import { Approvals, TaskControl, type Submitted, Submitter, TaskViews } from '../../engine/index.js';
import { Follower, type Following } from './follower.js';
import { ProgressMeter } from './progress.js';
import { reportOf } from './reports.js';
import { cancelArgumentsSchema, getArgumentsSchema, inputOf } from './tools.js';

/** Who is at the other end of a request. */
export interface Peer {
  caller: Caller;
  tenant: string;
  waitSeconds: number;
}

export interface Call extends Peer {
  given: Record<string, unknown>;
  traceparent: string;
  /** Aborts when the client hangs up. */
  signal: AbortSignal;
  /** From revision 2026-07-28, a client cancels by hanging up. */
  isCancelledByAbort: boolean;
  /** Before it, a client cancels in another request, which may reach another replica. This finds the task then. */
  mark?: string;
  report?: (progress: Progress) => void;
}

const MARK_LABEL = 'mcp-call';
const APPROVALS_SHOWN = 10;
/** A cancellation can overtake the call that it is for. */
const LOOK_AFTER_MS = [0, 250, 2000];

/** What the tools do. Each is what a REST route does, under the same checks. */
@Injectable()
export class Calls {
  constructor(
    private readonly submitter: Submitter,
    private readonly views: TaskViews,
    private readonly interventions: TaskControl,
    private readonly approvals: Approvals,
    private readonly follower: Follower,
    private readonly reach: TaskAccess,
    private readonly audit: AuditLog,
  ) {}

  async run(agent: Manifest, call: Call): Promise<CallToolResult> {
    const { caller, tenant, mark, signal } = call;
    const labels = mark ? { [MARK_LABEL]: mark } : undefined;
    const order = { agent: agent.name, input: inputOf(agent, call.given), tenant, labels, place: '' };
    const [{ task }] = (await this.submitter.submit([order], call.traceparent, caller)) as [Submitted];

    const listener = this.listenerFor(task, 0, call);
    const latest = await this.follower.follow(task, { waitMs: call.waitSeconds * 1000, signal, listener });
    if (signal.aborted && call.isCancelledByAbort && !isFinal(latest.state)) {
      return reportOf(await this.cancelTask(task.id, call));
    }
    return this.report(latest, call);
  }

  /** To leave this call cancels nothing: it only looks on. */
  async get(call: Call): Promise<CallToolResult> {
    const { caller, tenant, signal } = call;
    assertAccess(caller, 'read', { admits: TASK_BINDINGS });
    const { taskId, wait = call.waitSeconds } = parseRequest(getArgumentsSchema, call.given);
    // The model chooses `wait`, but only whoever set up the connection knows when its client gives up.
    const waitMs = Math.min(wait, call.waitSeconds || MCP_WAIT_SECONDS) * 1000;
    await this.assertReach(taskId, call);
    const task = await this.views.read(taskId, tenant);
    if (isFinal(task.state)) return reportOf(task);

    const listener = call.report && this.listenerFor(task, await this.follower.cursorOf(task), call);
    return this.report(await this.follower.follow(task, { waitMs, signal, listener }), call);
  }

  async cancel(call: Call): Promise<CallToolResult> {
    const { taskId } = parseRequest(cancelArgumentsSchema, call.given);
    await this.assertReach(taskId, call);
    // The task has an error, but this call has done what it was asked.
    return { ...reportOf(await this.cancelTask(taskId, call)), isError: false };
  }

  /** Cancels the task of the call that had this mark. Only the credential that made a mark can name it. */
  async withdraw(mark: string, peer: Peer): Promise<void> {
    const newest = { label: [`${MARK_LABEL}=${mark}`], limit: 1, payloads: false };
    for (const ms of LOOK_AFTER_MS) {
      await sleep(ms, undefined, { ref: false });
      const { items } = await this.views.list(newest, peer.tenant);
      const [task] = items;
      if (!task) continue;
      if (!isFinal(task.state)) await this.cancelTask(task.id, peer);
      return;
    }
  }

  /** The first report names the task, so that a client whose connection breaks can still find it. */
  private listenerFor(task: Task, cursor: number, { caller, report }: Call): Following['listener'] {
    if (!report) return undefined;
    const meter = new ProgressMeter(task.id, report);
    meter.tell({ message: `The task ${task.id} is ${task.state}.` });
    return hasScope(caller, 'read') ? { cursor, hear: (event) => meter.hear(event) } : undefined;
  }

  private async report(task: Task, { caller, tenant }: Peer): Promise<CallToolResult> {
    if (isFinal(task.state) || caller.attempt || !hasScope(caller, 'read')) return reportOf(task);
    const withinTask = { ...caller, task: task.id };
    // The handle is all that the client has of its task, so an outage now must not withhold it.
    const pending = await this.approvals
      .pending(withinTask, tenant, { limit: APPROVALS_SHOWN })
      .catch(() => undefined);
    return reportOf(task, pending?.items);
  }

  private async cancelTask(id: string, { caller, tenant }: Peer): Promise<Task> {
    await this.interventions.cancel(id, tenant);
    await this.audit.record(caller, { action: 'task.cancel', target: id, tenant });
    return this.views.read(id, tenant);
  }

  private async assertReach(id: string, { caller, tenant }: Peer): Promise<void> {
    if (!(await this.reach.includes(caller, id))) throw noSuchTask(tenant, id);
  }
}
