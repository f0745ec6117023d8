import type { ChildProcess } from 'node:child_process';
import { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { z } from 'zod';
import {
  type Assignment,
  attemptKey,
  type FromChild,
  fromChildSchema,
  LIMITS,
  type LoadRequest,
  type ToChild,
} from '#protocol';
import { AttemptCredentials, RecentCredentials } from '#sdk/credentials';
import type { AttemptControl, Ending } from '#sdk/worker/index';
import { exportForwardedSpan, log, type SpanRecord } from '#telemetry';
import { CredentialRedactor } from '#telemetry/redaction/index';
import { FROM_CHILD_FD, readMessages, TO_CHILD_FD, writeMessages } from '#util/child-pipes';
import { formatDuration, messageOf } from '#util/text';
import type { Bundle } from '../loading/bundle.js';
import { describeExit, waitForExit } from '../processes/exit.js';
import { forEachLine } from '../processes/lines.js';
import { describeOverrun, UsageMeter } from '../processes/usage-meter.js';
import { type Argv, isRunning, signalGroup, type Stdio } from '../processes/workspace.js';
import { commandOfChild } from './child-command.js';
import { screened } from './screened-attempt.js';

const LOAD_TIMEOUT_MS = 30_000;
const STDIO: Stdio = ['ignore', 'pipe', 'pipe', 'pipe', 'pipe'];
/** How many of the values that a child has read last are kept out of its output. */
const KNOWN_CREDENTIALS = 1000;
/** Compiled, since every step passes through it. */
const FROM_CHILD = z.compile(fromChildSchema);

export interface ChildOptions {
  bundle: Bundle;
  /** For Node. */
  flags: string[];
  start: (argv: Argv, stdio: Stdio) => ChildProcess;
  /** Set if its descendants count towards its memory: it may be a sandbox with the child inside, or start others. */
  hasDescendants?: boolean;
  /** Sizes the heap; `watchMemory` holds the whole process to it. */
  memoryBytes: number;
}

export interface ChildExit {
  why: string;
  outOfMemory: boolean;
  /** One attempt is known to have caused it, and has failed for that. */
  isBlamed: boolean;
}

interface AssignedAttempt {
  control: AttemptControl;
  /** Set if its reports are screened here. */
  credentials?: AttemptCredentials;
  end: (ending?: Ending) => void;
}

export class LoadError extends Error {
  constructor(
    message: string,
    /** From the child, with the agent's own lines in it. */
    readonly trace?: string,
    readonly place?: { file: string; line: number },
  ) {
    super(message);
  }
}

export type Loaded = Extract<FromChild, { type: 'loaded' }>;
type LoadAnswer = Loaded | Extract<FromChild, { type: 'unloadable' }>;

/** The worker's handle on a process that runs agent code. The messages sent to it make it a host or a runner. */
export class Child extends EventEmitter<{
  health: [agent: string, problem: string | null];
  broken: [why: string];
  retiring: [why: string];
}> {
  readonly exited: Promise<ChildExit>;
  private readonly process: ChildProcess;
  private toChild?: Writable;
  private readonly attempts = new Map<string, AssignedAttempt>();
  /** For each attempt that has ended while steps of its own still run: says that they have stopped. */
  private readonly lingering = new Map<string, () => void>();
  private readonly outgoing: ToChild[] = [];
  private onLoaded?: (message: LoadAnswer) => void;
  private meter?: UsageMeter;
  private credentials = new CredentialRedactor();
  private readonly recentCredentials = new RecentCredentials();
  private heapIsFull = false;
  /** Why it is about to exit, if that is known in advance. */
  private exitReason?: { why: string; isBlamed?: boolean };

  constructor(private readonly options: ChildOptions) {
    super();
    const { bundle, flags, start, memoryBytes } = options;
    const file = bundle.name;
    this.process = start(commandOfChild(bundle, memoryBytes, flags), STDIO);
    if (this.isAlive) this.connect();
    forEachLine(this.process.stdout, (line) => log.info({ file }, this.credentials.text(line)));
    forEachLine(this.process.stderr, (line) => {
      this.heapIsFull ||= line.includes('JavaScript heap out of memory');
      // What follows is V8's native stack, which helps nobody.
      if (!this.heapIsFull) log.warn({ file }, this.credentials.text(line));
    });
    this.exited = this.awaitExit();
  }

  get isAlive(): boolean {
    return isRunning(this.process);
  }

  /** Rejects with a `LoadError`, and the child is then dead. */
  async load(request: Omit<LoadRequest, 'bundle' | 'project'>): Promise<Loaded> {
    const { path: bundle, python } = this.options.bundle;
    const slow = `The file did not load within ${formatDuration(LOAD_TIMEOUT_MS)}. Move slow work into start().`;
    const timer = setTimeout(() => this.kill(slow), LOAD_TIMEOUT_MS);
    this.send({ type: 'load', bundle, project: python?.project, timeoutMs: LOAD_TIMEOUT_MS, ...request });
    const answer = await Promise.race([
      new Promise<LoadAnswer>((resolve) => (this.onLoaded = resolve)),
      this.exited,
    ]);
    clearTimeout(timer);
    if ('why' in answer) throw new LoadError(answer.why);
    if (answer.type === 'loaded') return answer;
    this.kill(answer.message);
    throw new LoadError(answer.message, answer.stack, answer.place);
  }

  /** Resolves with nothing if the child dies first. */
  run(assignment: Assignment, control: AttemptControl): Promise<Ending | undefined> {
    if (!this.isAlive) return Promise.resolve(undefined);
    if (!this.options.bundle.python) return this.assign(assignment, control);
    const credentials = new AttemptCredentials(assignment.task.tenant, this.recentCredentials);
    return screened(
      (inner) => this.assign(assignment, inner, credentials),
      control,
      () => credentials.redactor,
    );
  }

  watchMemory(capBytes: number, everyMs: number): UsageMeter {
    this.meter?.stop();
    const onExceeded = () => this.kill(describeOverrun(capBytes));
    const descendants = this.options.hasDescendants ?? false;
    this.meter = new UsageMeter(this.process.pid ?? 0, { capBytes, everyMs, descendants, onExceeded });
    return this.meter;
  }

  /** Batches the messages of one tick into one write. */
  send(message: ToChild): void {
    if (this.outgoing.push(message) === 1) process.nextTick(() => this.flush());
  }

  kill(why: string, { isBlamed = false } = {}): void {
    this.exitReason ??= { why, isBlamed };
    signalGroup(this.process, 'SIGKILL');
  }

  private assign(
    assignment: Assignment,
    control: AttemptControl,
    credentials?: AttemptCredentials,
  ): Promise<Ending | undefined> {
    const key = attemptKey({ taskId: assignment.task.id, attempt: assignment.task.attempt });
    const abort = () => this.send({ type: 'abort', key, why: messageOf(control.signal.reason) });
    return new Promise((resolve) => {
      this.attempts.set(key, { control, credentials, end: resolve });
      this.send({ type: 'run', assignment });
      control.inbox.listen((step) => this.send({ type: 'step', key, step }));
      if (control.signal.aborted) abort();
      else control.signal.addEventListener('abort', abort);
    });
  }

  private connect(): void {
    // A broken pipe means that the child is exiting, which `exited` reports.
    this.toChild = (this.process.stdio[TO_CHILD_FD] as Writable).on('error', () => undefined);
    const fromChild = this.process.stdio[FROM_CHILD_FD] as Readable;
    fromChild.on('error', ({ message }) => this.kill(`The agent's process sent its worker ${message}.`));
    readMessages(fromChild, (message) => this.receive(message), LIMITS.socketMessageBytes);
  }

  private flush(): void {
    const messages = this.outgoing.splice(0);
    if (this.toChild) writeMessages(this.toChild, messages);
  }

  private async awaitExit(): Promise<ChildExit> {
    const how = await waitForExit(this.process);
    this.meter?.stop();
    const outOfMemory = this.heapIsFull || (this.meter?.isExceeded ?? false);
    const why = this.heapIsFull ? describeOverrun(this.options.memoryBytes) : this.exitReason?.why;
    for (const { end } of this.attempts.values()) end();
    for (const stop of this.lingering.values()) stop();
    return {
      why: why ?? `The agent's process ${describeExit(how)}.`,
      outOfMemory,
      isBlamed: this.exitReason?.isBlamed ?? false,
    };
  }

  private endAttempt({ key, outcome, usage, lingers }: Extract<FromChild, { type: 'end' }>): void {
    const attempt = this.attempts.get(key);
    if (!attempt) return;
    const stopped = lingers ? new Promise<void>((resolve) => this.lingering.set(key, resolve)) : undefined;
    attempt.end({ outcome, usage, stopped });
    this.attempts.delete(key);
  }

  private receive(raw: unknown): void {
    const { data: message } = FROM_CHILD.safeParse(raw);
    switch (message?.type) {
      case undefined:
        break;
      case 'loaded':
      case 'unloadable':
        this.onLoaded?.(message);
        break;
      case 'health':
        this.emit('health', message.agent, this.credentials.data(message.problem));
        break;
      case 'broken': {
        const why = this.credentials.text(message.why);
        this.exitReason ??= { why, isBlamed: message.isBlamed };
        this.emit('broken', why);
        break;
      }
      case 'retiring':
        this.emit('retiring', message.why);
        break;
      case 'began':
        this.attempts.get(message.key)?.control.onBegin?.();
        break;
      case 'message':
        this.attempts.get(message.key)?.control.onMessage(message.message);
        break;
      case 'end':
        this.endAttempt(message);
        break;
      case 'stopped':
        this.lingering.get(message.key)?.();
        this.lingering.delete(message.key);
        break;
      case 'print':
        log[message.level](
          { file: this.options.bundle.name, ...message.task },
          this.credentials.text(message.text),
        );
        break;
      case 'credential':
        this.credentials = this.credentials.with(message.value, KNOWN_CREDENTIALS);
        this.attempts.get(message.key ?? '')?.credentials?.add(message.value, new CredentialRedactor());
        this.send({ type: 'credential noted' });
        break;
      case 'span':
        exportForwardedSpan(message.span as unknown as SpanRecord, this.credentials);
    }
  }
}
