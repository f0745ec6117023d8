import { isDeepStrictEqual } from 'node:util';
import type { Assignment, Manifest } from '#protocol';
import { failure } from '#protocol/failure';
import { withinGrace } from '#sdk/executor';
import { STOP_TIMEOUT_MS } from '#sdk/lifecycle';
import { type AttemptControl, type Ending, released, RestartTracker } from '#sdk/worker/index';
import { messageOf } from '#util/text';
import type { Bundle } from '../loading/bundle.js';
import { hostVariables } from '../sandbox/variables.js';
import type { WorkerContext } from '../worker-context.js';
import { languageVariables } from './child-command.js';
import { Child, type ChildOptions, type Loaded } from './child.js';
import { CrashIsolator } from './crash-isolator.js';

const DEFAULT_MEMORY_BYTES = 2048 * 1024 * 1024;
const METER_MS = 200;
/** A host answers an abort within a second, whatever its handler does, unless it is blocked. */
const BLOCKED_MS = 3000;
const BLOCKED = 'A handler blocked the process and ignored an abort, so the process was killed.';

/** A host's agents share its memory, so their caps add up. */
function memoryFor(manifests: Manifest[]): number {
  const caps = manifests.flatMap(({ sandbox }) => sandbox.memory ?? []);
  const declared = caps.reduce((sum, cap) => sum + cap, 0);
  return declared + (caps.length < manifests.length ? DEFAULT_MEMORY_BYTES : 0);
}

/** A process with the worker's own rights, and the bundle loaded into it. `manifests` are those that it is to host. */
export async function openChild(
  context: WorkerContext,
  bundle: Bundle,
  manifests: Manifest[] = [],
): Promise<Loaded & { child: Child }> {
  const { url, key, settings, workspace } = context;
  const memoryBytes = memoryFor(manifests) || DEFAULT_MEMORY_BYTES;
  const env = {
    ...languageVariables(bundle, settings),
    ...hostVariables(manifests, settings, url),
    ...(bundle.python && context.trust?.ofCommand),
  };
  const start: ChildOptions['start'] = (argv, stdio) => workspace.spawn(argv, { env, stdio });
  const child = new Child({ bundle, flags: [], start, memoryBytes });
  child.watchMemory(memoryBytes, METER_MS);
  const loaded = await child.load({
    tracing: settings.tracing,
    url,
    key,
    describe: true,
  });
  return { ...loaded, child };
}

/** Keeps a file's persistent agents alive in one process, and restarts it when it breaks. */
export class Host {
  readonly restarts: RestartTracker;
  private readonly memoryBytes: number;
  private readonly stopping = new AbortController();
  private readonly crashIsolator = new CrashIsolator();
  /** The attempts whose handlers have been called and have not ended. */
  private readonly begun = new Set<Assignment>();
  private child?: Child;
  /** Earlier processes, which are finishing their attempts. */
  private readonly retiring = new Set<Child>();
  private restartLoop?: Promise<void>;

  /** `first` is the process that read the file's definitions, so that the file is loaded only once. */
  constructor(
    private readonly context: WorkerContext,
    private readonly bundle: Bundle,
    private readonly manifests: Manifest[],
    private first: Child | undefined,
  ) {
    const names = manifests.map(({ name }) => name);
    this.restarts = new RestartTracker(names, context.reportStatus);
    this.memoryBytes = memoryFor(manifests);
    // Its heap and its environment were set before the definitions were known.
    const [unknown, known] = [[], manifests].map((each) =>
      hostVariables(each, context.settings, context.url),
    );
    if (this.memoryBytes > DEFAULT_MEMORY_BYTES || !isDeepStrictEqual(unknown, known)) this.discardFirst();
  }

  start(): void {
    if (!this.stopping.signal.aborted) this.restartLoop = this.keepAlive();
  }

  async run(assignment: Assignment, control: AttemptControl): Promise<Ending> {
    const ending = await this.crashIsolator.run(assignment.task.id, control.signal, () =>
      this.runNow(assignment, control),
    );
    this.begun.delete(assignment);
    return ending ?? released('Its turn in the host did not come.');
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.discardFirst();
    const children = this.child ? [this.child, ...this.retiring] : [];
    await Promise.all(children.map((child) => this.retire(child)));
    await this.restartLoop;
  }

  private async runNow(assignment: Assignment, control: AttemptControl): Promise<Ending> {
    const { child } = this;
    const isHealthy = this.restarts.conditionOf(assignment.task.agent).health === 'healthy';
    if (!child?.isAlive || !isHealthy) return released('The agent had just gone down.');

    const onBegin = () => this.begun.add(assignment);
    const running = child.run(assignment, Object.assign({}, control, { onBegin }));
    const ending = await withinGrace(running, control.signal, BLOCKED_MS);
    // Another handler kept this attempt from starting, so it is released: it neither fails nor gets the host killed.
    if (!this.begun.has(assignment)) return released('Another handler had blocked or ended the host.');
    return ending ?? this.endWith(child, assignment, control.signal);
  }

  /** For an attempt whose host has died under it, or does not answer its abort. */
  private async endWith(child: Child, { task }: Assignment, signal: AbortSignal): Promise<Ending> {
    const isAlone = this.begun.size === 1;
    if (child.isAlive && signal.aborted) child.kill(BLOCKED, { isBlamed: true });
    const { why, outOfMemory, isBlamed } = await child.exited;
    if (child === this.child) this.restarts.recordExit(why);
    if (!isBlamed) this.crashIsolator.recordCrash(task.id);
    // With several attempts in the process, nothing tells which of them took the memory.
    if (outOfMemory && isAlone) return { outcome: failure('out_of_memory', why, true) };
    return { outcome: { kind: 'lost', message: why, isBystander: isBlamed } };
  }

  private async keepAlive(): Promise<void> {
    do this.restarts.recordExit(await this.runProcess().catch(messageOf));
    while (await this.restarts.waitToRestart(this.stopping.signal));
  }

  /** Resolves with why the process ended, or must be replaced. */
  private async runProcess(): Promise<string> {
    const child = this.first ?? (await openChild(this.context, this.bundle, this.manifests)).child;
    this.first = undefined;
    this.child = child;
    child.watchMemory(this.memoryBytes, METER_MS);
    child.on('health', (agent, problem) => {
      if (!this.retiring.has(child)) this.restarts.recordHealth(agent, problem);
    });
    child.once('broken', (why) => {
      if (!this.retiring.has(child)) this.restarts.recordExit(why);
      void this.retire(child);
    });
    if (this.stopping.signal.aborted) child.kill('The worker is stopping.');
    else
      child.send({
        type: 'start',
        agents: this.manifests.map(({ name, healthEvery }) => ({ name, healthEvery })),
      });
    return new Promise((resolve) => {
      child.once('retiring', (why) => {
        this.retiring.add(child);
        resolve(why);
      });
      void child.exited.then(({ why }) => {
        this.retiring.delete(child);
        resolve(why);
      });
    });
  }

  private async retire(child: Child): Promise<void> {
    child.send({ type: 'stop' });
    const timer = setTimeout(() => child.kill('It did not stop in time.'), STOP_TIMEOUT_MS + 1000);
    await child.exited;
    clearTimeout(timer);
  }

  private discardFirst(): void {
    this.first?.kill('It is not needed.');
    this.first = undefined;
  }
}
