import type { LoadedAgent } from '#sdk/worker/index';
import type { WorkerContext } from '../worker-context.js';
import type { AgentFile, Declaration } from './agent-file.js';
import { LiveFile } from './live-file.js';
import { type FileProblem, locationOf } from './problem.js';
import { listFiles, readFiles, type ReadResult } from './read-folder.js';

/** The agents of a folder, kept in line with its files. */
export class AgentFolder {
  private readonly live = new Map<string, LiveFile>();
  private readonly retiring = new Set<LiveFile>();
  private unstarted: LiveFile[] = [];
  /** These are reloaded at any change, since a missing import may appear, or a name may become free. */
  private readonly filesWithProblems = new Map<string, { problems: FileProblem[]; inputs: string[] }>();

  constructor(
    private readonly context: WorkerContext,
    private readonly path: string,
  ) {}

  get agents(): LoadedAgent[] {
    return [...this.live.values()].flatMap(({ agents }) => agents);
  }

  get declarations(): (Declaration & { source: string })[] {
    return [...this.live].flatMap(([source, file]) => file.declarations.map((each) => ({ ...each, source })));
  }

  /** Each with the agent file that it keeps from loading, which may import the file that has it. */
  get problems(): (FileProblem & { source: string })[] {
    return [...this.filesWithProblems].flatMap(([source, { problems }]) =>
      problems.map((problem) => ({ ...problem, source })),
    );
  }

  /** The files in which a change may alter an agent, or mend one. */
  get inputs(): string[] {
    return [...this.live.values(), ...this.filesWithProblems.values()].flatMap(({ inputs }) => inputs);
  }

  /**
   * Reads the files that are new, or that depend on a `changed` file. A file that no longer loads keeps its last good
   * version. Register `agents` afterwards, and then call `activate`.
   */
  async load(changed: string[] = []): Promise<{ sources: string[]; problems: FileProblem[] }> {
    const present = await listFiles(this.path);
    const stale = present.filter((source) => this.isStale(source, changed));
    const results = (await readFiles(this.context, stale)).map((result) => this.rejectRegression(result));

    const gone = [...this.live.keys()].filter((source) => !present.includes(source));
    const replaced = results.filter((result) => 'file' in result).map(({ source }) => source);
    for (const source of [...gone, ...replaced]) this.withdraw(source);

    // Each that is still there has just been read again.
    this.filesWithProblems.clear();
    const problems = results.flatMap((result) => {
      const found = 'file' in result ? this.admit(result.source, result.file) : result.problems;
      const { inputs } = 'file' in result ? result.file : result;
      if (found.length > 0) this.filesWithProblems.set(result.source, { problems: found, inputs });
      return found;
    });
    return { sources: [...gone, ...replaced], problems };
  }

  /** Retires the versions that were replaced, and starts the new ones. */
  async activate(): Promise<void> {
    // An idle one stops first, so that its successor can take over a port or a lock. A busy one finishes beside it.
    const idle = [...this.retiring].filter(({ isIdle }) => isIdle);
    for (const file of this.retiring) void file.retire().then(() => this.retiring.delete(file));
    await Promise.all(idle.map((file) => file.stop()));
    for (const file of this.unstarted.splice(0)) file.start();
  }

  async stop(): Promise<void> {
    this.unstarted = [];
    await Promise.all([...this.live.values(), ...this.retiring].map((file) => file.stop()));
  }

  private isStale(source: string, changed: string[]): boolean {
    const file = this.live.get(source);
    return (
      !file || this.filesWithProblems.has(source) || file.inputs.some((input) => changed.includes(input))
    );
  }

  /** Rejects a new version in which an error has removed one of the file's agents. */
  private rejectRegression(result: ReadResult): ReadResult {
    if (!('file' in result) || result.file.problems.length === 0) return result;
    const { source, file } = result;
    const names = new Set(file.declarations.map(({ manifest }) => manifest.name));
    const before = this.live.get(source)?.declarations ?? [];
    if (before.every(({ manifest }) => names.has(manifest.name))) return result;
    void file.deploy([]).stop();
    return { source, problems: file.problems, inputs: file.inputs };
  }

  private withdraw(source: string): void {
    const file = this.live.get(source);
    if (file) this.retiring.add(file);
    this.live.delete(source);
  }

  private admit(source: string, file: AgentFile): FileProblem[] {
    const owners = new Map<string, string>();
    const own = (owner: string, { manifest, line }: Declaration) =>
      owners.set(manifest.name, locationOf({ file: owner, line }));
    for (const [other, { declarations }] of this.live)
      for (const declaration of declarations) own(other, declaration);

    const problems = [...file.problems];
    const admitted: Declaration[] = [];
    for (const declaration of file.declarations) {
      const { manifest, line } = declaration;
      const owner = owners.get(manifest.name);
      if (owner) {
        problems.push({
          file: source,
          line,
          message: `The name "${manifest.name}" is already taken, at ${owner}.`,
          agent: manifest.name,
        });
      } else {
        own(source, declaration);
        admitted.push(declaration);
      }
    }

    const live = new LiveFile(file, admitted);
    this.live.set(source, live);
    this.unstarted.push(live);
    return problems;
  }
}
