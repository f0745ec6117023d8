import { setTimeout as sleep } from 'node:timers/promises';
import { execute } from '#sdk/executor';
import { RunningSteps } from '#sdk/journal/running-steps';
import { manifestOf } from '#sdk/manifest';
import { Reporter } from '#sdk/reporter';
import { runProgram } from './programs.js';

export const AGENT = { name: 'generated', concurrency: 200, retry: { attempts: 3, backoff: 0 }, run() {} };

/** What one case does to the outside, and the disturbances that it meets. */
export class World {
  /** `{type, path, key}` for each start and end of a step's function, and for each undo. */
  ledger = [];
  crashes = 0;
  /** The means to crash each attempt that is running. */
  attempts = new Set();
  cancel;
  private moments = 0;
  private delaysUsed = 0;

  constructor(private readonly plan) {}

  run({ program, prefix, index }, ctx) {
    return runProgram(program, async (node, name) => {
      // Plain code between steps.
      await this.delay(ctx.signal);
      if (node.type === 'sleep') return ctx.sleep(name, node.ms).then(() => name);
      if (node.type === 'signal') return ctx.waitFor(name, { timeout: node.ms }).then(() => name);
      const path = prefix + name;
      if (node.type === 'step') return this.step(ctx, node, name, path);
      return ctx.call(name, {
        agent: AGENT.name,
        input: { index, program: node.program, prefix: `${path}/` },
      });
    });
  }

  private step(ctx, { fails, hasUndo, hasRetry }, name, path) {
    const work = async ({ idempotencyKey: key, signal }) => {
      const isFirst = !this.ledger.some((entry) => entry.path === path);
      this.note({ type: 'start', path, key });
      await this.delay(signal).finally(() => this.note({ type: 'end', path, key }));
      if (fails === 'always' || (fails === 'once' && isFirst)) throw new Error(path);
      // It differs between attempts, so a result that was made again would show.
      return `${name}@${ctx.task.attempt}`;
    };
    const undo = async (value, { stepKey, idempotencyKey, signal }) => {
      this.note({ type: 'undo', path, key: stepKey, undoKey: idempotencyKey, value });
      await this.delay(signal);
    };
    return ctx.step(name, work, {
      undo: hasUndo ? undo : undefined,
      retry: hasRetry ? { attempts: 2, backoff: 1 } : undefined,
    });
  }

  private async delay(signal) {
    const { delays } = this.plan;
    const ms = delays[this.delaysUsed++ % delays.length];
    if (ms > 0) await sleep(ms, undefined, { signal });
  }

  private note(entry) {
    this.ledger.push(entry);
    const moment = ++this.moments;
    if (moment === this.plan.cancelsAt) this.cancel();
    if (!this.plan.crashesAt.includes(moment)) return;
    this.crashes += this.attempts.size;
    for (const crash of this.attempts) crash();
  }
}

/** The real executor. In a crash nothing more of the attempt reaches the supervisor, and its steps stop. */
export function crashingAgent(worlds) {
  async function run(assignment, { signal, inbox, onMessage }) {
    const world = worlds[JSON.parse((assignment.origin ?? assignment).input).index];
    const crashed = new AbortController();
    const crash = () => crashed.abort(new Error('crashed'));
    const reporter = new Reporter((message) => crashed.signal.aborted || onMessage(message));
    const running = new RunningSteps();
    world.attempts.add(crash);
    const outcome = await execute({ run: (input, ctx) => world.run(input, ctx) }, assignment, {
      signal: AbortSignal.any([signal, crashed.signal]),
      inbox,
      reporter,
      running,
    });
    world.attempts.delete(crash);
    const reported = crashed.signal.aborted ? { kind: 'lost', message: 'It crashed.' } : outcome;
    return { outcome: reported, stopped: running.stoppedAfter(reported, signal) };
  }
  return {
    manifest: manifestOf(AGENT),
    condition: () => ({ health: 'healthy', detail: null, restarts: 0 }),
    run,
  };
}
