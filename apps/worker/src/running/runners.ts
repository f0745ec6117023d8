import { availableParallelism } from 'node:os';
import { dirname } from 'node:path';
import { type Assignment, type Manifest, type Outcome, type Usage } from '#protocol';
import { ABORT_GRACE_MS, withinGrace } from '#sdk/executor';
import { failure } from '#sdk/failure';
import type { AttemptControl, Ending } from '#sdk/worker/index';
import type { Bundle } from '../loading/bundle.js';
import { describeOverrun } from '../processes/meter.js';
import { copyFiles, filesOfRunner, memoryCapOf, permissionFlags } from '../sandbox/allowance.js';
import { Box } from '../sandbox/box.js';
import type { Site } from '../site.js';
import { Child, type ChildOptions, type Death, LoadError } from './child.js';

const METER_MS = 50;
const IDLE_METER_MS = 1000;
/** Starting the next runner takes a core, so a quick attempt is given the time to finish first. */
const REFILL_MS = 20;
/** For the whole worker. Each spare holds about 50 MB. */
const MAX_SPARES = 32;
const MAX_SPARES_EACH = Math.min(availableParallelism(), 4);

interface Runner {
  child: Child;
  box: Box;
  /** Resolves with the failure if the agent's file cannot be loaded in the sandbox. */
  loaded: Promise<Outcome | undefined>;
}

function outcomeOfDeath({ why, outOfMemory }: Death): Outcome {
  return failure(outOfMemory ? 'out_of_memory' : 'agent_error', why, true);
}

/** Gives each dynamic attempt of one agent a fresh process, and keeps the next ones started and loaded. */
export class Runners {
  private static spares = 0;
  private readonly memoryBytes: number;
  private readonly spares: Runner[] = [];
  /** It grows whenever an attempt finds none, so that only an agent with bursts pays for several. */
  private sparesWanted = 1;
  private refill?: NodeJS.Timeout;
  private stopped = false;

  constructor(
    private readonly site: Site,
    private readonly bundle: Bundle,
    private readonly manifest: Manifest,
  ) {
    this.memoryBytes = memoryCapOf(manifest);
  }

  start(): void {
    this.refill = undefined;
    if (this.site.isForOneAttempt || this.site.sandbox.refuses(this.manifest)) return;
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
      await this.clearAway(runner);
    }
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.refill);
    Runners.spares -= this.spares.length;
    await Promise.all(this.spares.splice(0).map((spare) => this.clearAway(spare)));
  }

  private takeSpare(): Runner | undefined {
    const spare = this.spares.shift();
    if (!spare) return undefined;
    Runners.spares--;
    if (spare.child.isAlive) return spare;
    void this.clearAway(spare);
    return undefined;
  }

  private launch(): Runner {
    const { key, settings } = this.site;
    const box = new Box(this.site, this.manifest);
    const isCopy = this.manifest.mode === 'persistent';
    const child = new Child({ file: this.bundle.name, memoryBytes: this.memoryBytes, ...this.rights(box) });
    child.watchMemory(this.memoryBytes, IDLE_METER_MS);
    const order = {
      bundle: this.bundle.path,
      tracing: settings.tracing,
      url: box.url,
      key: isCopy ? key : undefined,
    };
    const loaded = child.load(order).then(
      () => undefined,
      async (error: unknown) => {
        const death = await child.died;
        if (death.outOfMemory || !(error instanceof LoadError)) return outcomeOfDeath(death);
        return failure(
          'agent_error',
          `The agent's file cannot be loaded in a runner: ${error.message}`,
          true,
          error.trace,
        );
      },
    );
    return { child, box, loaded };
  }

  /** An overflow copy stands in for a persistent agent, so it has that agent's rights and not a sandbox's. */
  private rights(box: Box): Pick<ChildOptions, 'flags' | 'start' | 'isWrapped'> {
    const { settings, sandbox } = this.site;
    const launch = { isRunner: true, readable: () => filesOfRunner(this.bundle) };
    if (this.manifest.mode === 'persistent')
      return {
        flags: [],
        start: (argv, stdio) => box.start(argv, { ...launch, stdio, env: settings.agentEnv }),
      };
    return {
      flags: permissionFlags(this.bundle, box.scratch),
      start: (argv, stdio) => box.start(argv, { ...launch, stdio, cwd: box.scratch }),
      isWrapped: sandbox.bubblewrap !== undefined,
    };
  }

  private async runIn(
    { child, box, loaded }: Runner,
    assignment: Assignment,
    control: AttemptControl,
  ): Promise<Ending> {
    const meter = child.watchMemory(this.memoryBytes, METER_MS);
    const work = async (): Promise<Ending | undefined> => {
      const unloadable = await loaded;
      if (unloadable) return { outcome: unloadable };
      await copyFiles(this.manifest, dirname(this.bundle.source), box.scratch, this.site.settings);
      return child.run(assignment, control);
    };
    const ending = await withinGrace(work(), control.signal, ABORT_GRACE_MS);

    meter.sample();
    const usage: Usage = {
      cpuMs: ending?.usage?.cpuMs ?? meter.usage.cpuMs,
      memoryBytes: Math.max(meter.usage.memoryBytes, ending?.usage?.memoryBytes ?? 0),
    };
    // Passing the cap fails the attempt even if it was too quick to be caught, so that the result is no lottery.
    if (usage.memoryBytes > this.memoryBytes) {
      return { outcome: failure('out_of_memory', describeOverrun(this.memoryBytes), true), usage };
    }
    if (ending) return { outcome: ending.outcome, usage };
    child.kill('It ignored an abort.');
    return { outcome: outcomeOfDeath(await child.died), usage };
  }

  private async clearAway({ child, box }: Runner): Promise<void> {
    child.kill('Its attempt is over.');
    await child.died;
    await box.clearAway();
  }
}
