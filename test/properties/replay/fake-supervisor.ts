import { setImmediate as nextTurn } from 'node:timers/promises';
import { execute } from '#sdk/executor';
import { Reporter } from '#sdk/reporter';
import { StepInbox } from '#sdk/step-inbox';
import { runProgram } from './programs.js';

/** Plays the supervisor for one task on the real executor, and lets a test say what ends when. */
export class FakeSupervisor {
  /** The steps that have ended, in order. */
  ended = [];
  /** The path that each attempt took. */
  paths = [];
  /** Steps whose function was called, or waits that were opened, though they were stored already. */
  repeats = [];
  outcome;
  private open = new Map();
  private attempt;

  constructor(private readonly program) {}

  /** Whether an attempt holds a slot. */
  get isRunning() {
    return this.attempt !== undefined;
  }

  get hasStepsInFlight() {
    return this.attempt?.inFlight.size > 0;
  }

  start() {
    const attempt = { inFlight: new Map(), inbox: new StepInbox(), abort: new AbortController(), path: [] };
    this.attempt = attempt;
    const open = [...this.open].map(([name, { kind }]) => ({ name, kind, position: null }));
    const assignment = {
      task: { id: 'task', attempt: this.paths.length + 1 },
      input: '{}',
      steps: [...this.ended, ...open],
      timeoutMs: 600_000,
    };
    const ask = (ctx) => (node, name) => this.ask(attempt, ctx, node, name);
    const handler = { run: (_, ctx) => runProgram(this.program, ask(ctx), attempt.path) };
    const reporter = new Reporter((report) => this.handleReport(attempt, report));
    const dependencies = { signal: attempt.abort.signal, inbox: attempt.inbox, reporter };
    void execute(handler, assignment, dependencies).then((outcome) => this.conclude(attempt, outcome));
  }

  /** Ends one of the step functions or waits that are under way. */
  endOne(choice) {
    const names = [...(this.attempt?.inFlight.keys() ?? []), ...this.open.keys()];
    if (names.length === 0) return;
    const name = names[choice % names.length];
    if (this.open.has(name)) return this.endWait(name);
    this.attempt.inFlight.get(name)();
    this.attempt.inFlight.delete(name);
  }

  /** Nothing that the attempt does from now on is recorded. */
  crash() {
    const { attempt } = this;
    if (!attempt) return;
    this.release();
    attempt.abort.abort(new Error('crashed'));
    this.start();
  }

  async passTurns(count) {
    for (let turn = 0; turn < count; turn++) await nextTurn();
  }

  private ask(attempt, ctx, { type, fails }, name) {
    if (type === 'signal') return ctx.waitFor(name).then(({ value }) => value);
    if (type === 'call') return ctx.call(name, { agent: fails ? 'failing' : 'sound' });
    return ctx.step(name, async () => {
      if (attempt === this.attempt) this.noteIfStored(name);
      // It differs between attempts, so a result that was made again would show.
      const value = `${name}@${ctx.task.attempt}`;
      await new Promise((resolve) => attempt.inFlight.set(name, resolve));
      if (fails) throw new Error(value);
      return value;
    });
  }

  private handleReport(attempt, { type, name, kind, request, result, failed }) {
    if (attempt !== this.attempt) return;
    if (type === 'step')
      return this.store({ name, kind: 'step', result, outcome: failed ? 'failed' : 'succeeded' });
    this.noteIfStored(name);
    this.open.set(name, { kind, fails: request.includes('failing') });
  }

  private endWait(name) {
    const { kind, fails } = this.open.get(name);
    this.open.delete(name);
    const success = kind === 'signal' ? { value: name, timedOut: false } : name;
    const result = JSON.stringify(fails ? { message: name } : success);
    this.store({ name, kind, result, outcome: fails ? 'failed' : 'succeeded' });
    if (!this.attempt) this.start();
  }

  private store(step) {
    const record = { ...step, position: this.ended.length + 1 };
    this.ended.push(record);
    this.attempt?.inbox.put(record);
  }

  private noteIfStored(name) {
    if (this.open.has(name) || this.ended.some((step) => step.name === name)) this.repeats.push(name);
  }

  private conclude(attempt, outcome) {
    if (attempt !== this.attempt) return;
    this.release();
    if (outcome.kind !== 'parked') this.outcome = outcome;
    else if (outcome.seen < this.ended.length) this.start();
  }

  private release() {
    this.paths.push([...this.attempt.path]);
    this.attempt = undefined;
  }
}
