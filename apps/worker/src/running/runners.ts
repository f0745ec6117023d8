import { availableParallelism } from 'node:os';
import { dirname } from 'node:path';
import { type Assignment, type Manifest, type Outcome, type Usage } from '#protocol';
import { failure } from '#protocol/failure';
import { PLACEHOLDER_KEY } from '#protocol/gateway';
import { ABORT_GRACE_MS, withinGrace } from '#sdk/executor';
import type { AttemptControl, Ending } from '#sdk/worker/index';
import { log } from '#telemetry';
import type { Bundle } from '../loading/bundle.js';
import { describeOverrun } from '../processes/usage-meter.js';
import { AttemptSandbox } from '../sandbox/attempt-sandbox.js';
import { copyFiles, filesInPlace } from '../sandbox/named-files.js';
import { filesOfRunner, memoryCapOf, permissionFlags } from '../sandbox/permissions.js';
import { hostVariables, sandboxVariables } from '../sandbox/variables.js';
import type { WorkerContext } from '../worker-context.js';
import { languageVariables } from './child-command.js';
import { Child, type ChildExit, type ChildOptions, LoadError } from './child.js';

const METER_MS = 50;
const IDLE_METER_MS = 1000;
/** Starting the next runner takes a core, so a quick attempt is given the time to finish first. */
const REFILL_MS = 20;
/** For the whole worker. Each spare holds about 50 MB. */
const MAX_SPARES = 32;
const MAX_SPARES_EACH = Math.min(availableParallelism(), 4);

interface Runner {
  child: Child;
  sandbox: AttemptSandbox;
  /** Resolves with the failure if the agent's file cannot be loaded in the sandbox. */
  loaded: Promise<Outcome | undefined>;
}

function outcomeOfExit({ why, outOfMemory }: ChildExit): Outcome {
  return failure(outOfMemory ? 'out_of_memory' : 'agent_error', why, true);
}

/** Gives each dynamic attempt of one agent a fresh process, and keeps the next ones started and loaded. */
export class Runners {
  private static spares = 0;
  private readonly memoryBytes: number;
  private readonly spares: Runner[] = [];
  /** Grows whenever an attempt finds no spare, so that only an agent with bursts keeps several. */
  private sparesWanted = 1;
  private refill?: NodeJS.Timeout;
  private stopped = false;
  private hasLoggedFault = false;

  constructor(
    private readonly context: WorkerContext,
    private readonly bundle: Bundle,
    private readonly manifest: Manifest,
  ) {
    this.memoryBytes = memoryCapOf(manifest);
  }

  start(): void {
    this.refill = undefined;
    if (this.context.isForOneAttempt || this.context.sandbox.refuses(this.manifest)) return;
    try {
      while (!this.stopped && this.spares.length < this.sparesWanted && Runners.spares < MAX_SPARES) {
        this.spares.push(this.launch());
        Runners.spares++;
      }
    } catch {
      // The next attempt launches its own runner, and reports what goes wrong with that.
    }
  }

  async run(assignment: Assignment, control: AttemptControl): Promise<Ending> {
    if (this.spares.length === 0) this.sparesWanted = Math.min(this.sparesWanted + 1, MAX_SPARES_EACH);
    const runner = this.takeSpare() ?? this.launch();
    this.refill ??= setTimeout(() => this.start(), REFILL_MS);
    try {
      return await this.runIn(runner, assignment, control);
    } finally {
      await this.dispose(runner);
    }
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.refill);
    Runners.spares -= this.spares.length;
    await Promise.all(this.spares.splice(0).map((spare) => this.dispose(spare)));
  }

  private takeSpare(): Runner | undefined {
    const spare = this.spares.shift();
    if (!spare) return undefined;
    Runners.spares--;
    if (spare.child.isAlive) return spare;
    void this.dispose(spare);
    return undefined;
  }

  private launch(): Runner {
    const { key, settings } = this.context;
    const sandbox = new AttemptSandbox(this.context, this.manifest);
    const isCopy = this.manifest.mode === 'persistent';
    const child = new Child({
      bundle: this.bundle,
      memoryBytes: this.memoryBytes,
      ...this.launchOptions(sandbox),
    });
    child.watchMemory(this.memoryBytes, IDLE_METER_MS);
    const request = {
      tracing: settings.tracing,
      url: sandbox.url,
      key: isCopy ? key : undefined,
    };
    const loaded = child.load(request).then(
      () => undefined,
      async (error: unknown) => {
        const exit = await child.exited;
        if (exit.outOfMemory || !(error instanceof LoadError)) return outcomeOfExit(exit);
        const message = `The agent's file cannot be loaded in a runner: ${error.message}`;
        // The file did load outside the sandbox, so nothing else says this before a task fails.
        if (error.trace && !this.hasLoggedFault) {
          log.error({ agent: this.manifest.name }, `${this.bundle.name}: ${message}`);
          this.hasLoggedFault = true;
        }
        return failure('agent_error', message, true, error.trace);
      },
    );
    return { child, sandbox, loaded };
  }

  /** An overflow copy stands in for a persistent agent, so it has that agent's rights and not a sandbox's. */
  private launchOptions(sandbox: AttemptSandbox): Pick<ChildOptions, 'flags' | 'start' | 'hasDescendants'> {
    const { settings } = this.context;
    const files = [...filesOfRunner(this.bundle), ...filesInPlace(this.bundle, this.manifest, settings)];
    const launch = { isRunner: true, isNode: !this.bundle.python, readable: () => files };
    const variables = languageVariables(this.bundle, settings);
    if (this.manifest.mode === 'persistent') {
      const env = { ...variables, ...hostVariables([this.manifest], settings, sandbox.url) };
      return { flags: [], start: (argv, stdio) => sandbox.start(argv, { ...launch, stdio, env }) };
    }
    const env = { ...variables, ...sandboxVariables(this.manifest, settings, sandbox.url, PLACEHOLDER_KEY) };
    return {
      flags: launch.isNode ? permissionFlags(files, sandbox.scratch) : [],
      start: (argv, stdio) => sandbox.start(argv, { ...launch, stdio, env, cwd: sandbox.scratch }),
      hasDescendants: !launch.isNode || this.context.sandbox.bubblewrap !== undefined,
    };
  }

  private async runIn(
    { child, sandbox, loaded }: Runner,
    assignment: Assignment,
    control: AttemptControl,
  ): Promise<Ending> {
    const meter = child.watchMemory(this.memoryBytes, METER_MS);
    const work = async (): Promise<Ending | undefined> => {
      const unloadable = await loaded;
      if (unloadable) return { outcome: unloadable };
      await copyFiles(this.manifest, dirname(this.bundle.source), sandbox.scratch, this.context.settings);
      return child.run(assignment, control);
    };
    const ending = await withinGrace(work(), control.signal, ABORT_GRACE_MS);

    meter.sample();
    const usage: Usage = {
      cpuMs: ending?.usage?.cpuMs ?? meter.usage.cpuMs,
      memoryBytes: Math.max(meter.usage.memoryBytes, ending?.usage?.memoryBytes ?? 0),
    };
    // Exceeding the cap fails the attempt even if it ended before being killed, so that the result is deterministic.
    if (usage.memoryBytes > this.memoryBytes) {
      return { outcome: failure('out_of_memory', describeOverrun(this.memoryBytes), true), usage };
    }
    if (ending) return { outcome: ending.outcome, usage };
    child.kill('It ignored an abort.');
    return { outcome: outcomeOfExit(await child.exited), usage };
  }

  private async dispose({ child, sandbox }: Runner): Promise<void> {
    child.kill('Its attempt is over.');
    await child.exited;
    await sandbox.dispose();
  }
}
