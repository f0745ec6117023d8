import type { ChildProcess } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createClient } from '#client';
import { type Assignment, describeIssues, LIMITS, type Manifest, type Usage } from '#protocol';
import type { Context } from '#sdk';
import { tooLarge } from '#sdk/encode';
import { execute } from '#sdk/executor';
import { AttemptError } from '#sdk/failure';
import { Reporter } from '#sdk/reporter';
import { StepInbox } from '#sdk/step-inbox';
import type { AttemptControl, Ending } from '#sdk/worker/index';
import { findInexactNumber } from '#util/json-numbers';
import { descendantsOf } from '#util/proc';
import { messageOf, shorten } from '#util/text';
import { decodeUtf8 } from '#validation/text-file';
import { describeExit, type ProcessExit, waitForExit } from '../processes/exit.js';
import { signal } from '../processes/kill.js';
import { forEachLine } from '../processes/lines.js';
import { describeOverrun, UsageMeter } from '../processes/usage-meter.js';
import { isRunning, signalGroup } from '../processes/workspace.js';
import { AttemptSandbox } from '../sandbox/attempt-sandbox.js';
import { copyFiles } from '../sandbox/named-files.js';
import { memoryCapOf } from '../sandbox/permissions.js';
import { filesOfProgram, filesOnPath, findProgram, packagesAbove } from '../sandbox/programs.js';
import { secretFilesIn } from '../sandbox/secret-files.js';
import { sandboxVariables } from '../sandbox/variables.js';
import type { WorkerContext } from '../worker-context.js';

export interface Command {
  manifest: Manifest;
  argv: [string, ...string[]];
  stdout: 'json' | 'text';
  cwd: string;
}

/** EX_DATAERR of sysexits.h: the input was wrong, so another try would not help. */
const EXIT_FATAL = 65;
const METER_MS = 25;
const LINES_IN_AN_ERROR = 5;
const STDOUT_CHARS_IN_AN_ERROR = 2000;

function textOf(stdout: Buffer): string {
  try {
    return decodeUtf8(stdout);
  } catch {
    const advice = 'Have the program write UTF-8, or store its bytes as an artifact.';
    throw new AttemptError('invalid_output', `The command's stdout is not UTF-8 text. ${advice}`, false);
  }
}

function outputOf(stdout: string, format: Command['stdout']): unknown {
  if (format === 'text') return stdout;
  const json = stdout.trim() || 'null';
  let output: unknown;
  try {
    output = JSON.parse(json);
  } catch (error) {
    const advice = 'Write logs to stderr, or set `stdout: text`.';
    throw new AttemptError(
      'invalid_output',
      `The command's stdout is not JSON: ${messageOf(error)}. ${advice}`,
      false,
    );
  }
  const inexact = findInexactNumber(json, 'output');
  if (inexact) throw new AttemptError('invalid_output', describeIssues([inexact]), false);
  return output;
}

/** One run of a program, from its start until nothing of it is left. */
class CommandRun {
  private readonly process: ChildProcess;
  private readonly ended: Promise<ProcessExit>;
  private meter?: UsageMeter;
  private readonly stdout: Buffer[] = [];
  private stdoutBytes = 0;
  private lastLines: string[] = [];

  constructor(
    context: WorkerContext,
    private readonly command: Command,
    { task, token, traceparent }: Assignment,
    private readonly sandbox: AttemptSandbox,
    hidden: string[],
  ) {
    const { argv, cwd } = command;
    const { PATH } = context.settings.agentEnv;
    const program = findProgram(argv[0], PATH, cwd);
    if (!program) {
      const message = `The command ${argv[0]} could not be started (ENOENT): there is no such program, or it is not executable.`;
      throw new AttemptError('agent_error', message, true);
    }
    const env = {
      ...sandboxVariables(command.manifest, context.settings, sandbox.url, token),
      PATH,
      GODMODE_KEY: token,
      GODMODE_TASK_ID: task.id,
      TRACEPARENT: traceparent,
    };
    const readable = () => [cwd, ...packagesAbove(cwd), ...filesOnPath(PATH), ...filesOfProgram(program)];
    this.process = sandbox.start(argv, {
      cwd,
      env,
      readable,
      hidden,
      stdio: ['pipe', 'pipe', 'pipe'],
      isRunner: false,
      isNode: false,
    });
    this.ended = waitForExit(this.process);
    this.process.once('exit', () => this.meter?.stop());
    void sandbox.prepared.then(() => this.watchMemory());
  }

  get usage(): Usage | undefined {
    return this.meter?.usage;
  }

  /** Gives its stdout. */
  async result(inputJson: string, ctx: Context): Promise<Buffer> {
    const { stdin, stdout, stderr } = this.process;
    ctx.signal.addEventListener('abort', () => this.sandbox.terminate());
    stdout?.on('data', (chunk: Buffer) => this.collect(chunk));
    forEachLine(stderr, (line) => {
      this.lastLines = [...this.lastLines, shorten(line, 500)].slice(-LINES_IN_AN_ERROR);
      ctx.log(line);
    });
    // A program need not read its input.
    stdin?.on('error', () => undefined).end(`${inputJson}\n`);

    const end = await this.ended;
    if (this.meter?.isExceeded)
      throw new AttemptError('out_of_memory', describeOverrun(memoryCapOf(this.command.manifest)), true);
    if (this.stdoutBytes > LIMITS.payloadBytes) throw tooLarge('The output');
    if ('unstartable' in end || end.code !== 0) throw this.failureAt(end);
    return Buffer.concat(this.stdout);
  }

  async dispose(): Promise<void> {
    this.kill();
    await this.ended;
    this.meter?.stop();
    this.process.stdout?.destroy();
    this.process.stderr?.destroy();
  }

  private watchMemory(): void {
    if (!isRunning(this.process)) return;
    this.meter = new UsageMeter(this.process.pid ?? 0, {
      capBytes: memoryCapOf(this.command.manifest),
      everyMs: METER_MS,
      descendants: true,
      onExceeded: () => this.kill(),
    });
  }

  private collect(chunk: Buffer): void {
    // A program writes its output last, so this is the best moment to measure a short one.
    if (this.stdoutBytes === 0) this.meter?.sample();
    this.stdoutBytes += chunk.length;
    if (this.stdoutBytes > LIMITS.payloadBytes) this.kill();
    else this.stdout.push(chunk);
  }

  private failureAt(end: ProcessExit): AttemptError {
    const stderrTail = this.lastLines.length > 0 ? `:\n${this.lastLines.join('\n')}` : '.';
    // Many programs print their error on stdout.
    const printed = Buffer.concat(this.stdout).toString().trim();
    const cut = printed.length > STDOUT_CHARS_IN_AN_ERROR ? '…' : '';
    const stdoutTail = printed && `\nIts stdout:\n${cut}${printed.slice(-STDOUT_CHARS_IN_AN_ERROR)}`;
    const isFatal = 'code' in end && end.code === EXIT_FATAL;
    return new AttemptError(
      'agent_error',
      `The command ${this.command.argv[0]} ${describeExit(end)}${stderrTail}${stdoutTail}`,
      !isFatal,
    );
  }

  private kill(): void {
    const { pid } = this.process;
    if (pid === undefined || !isRunning(this.process)) return;
    for (const descendant of descendantsOf(pid)) signal(descendant, 'SIGKILL');
    signalGroup(this.process, 'SIGKILL');
  }
}

/** The supervisor undoes a task's children, so a program with no step of its own to undo need not know of undoing. */
function hasStepsToUndo({ origin, steps = [] }: Assignment): boolean {
  const undone = new Set(steps.flatMap(({ name, outcome }) => (outcome === 'succeeded' ? name : [])));
  return origin?.past?.undoable.some(({ name, hasChildren }) => !hasChildren && !undone.has(name)) ?? false;
}

/** Runs one attempt of a `command` agent. The program is the agent's code, so the executor can run in the worker. */
export async function runCommand(
  context: WorkerContext,
  command: Command,
  assignment: Assignment,
  control: AttemptControl,
): Promise<Ending> {
  // The program asks the supervisor for its steps, so the executor is given none.
  control.inbox.listen(() => undefined);
  const { task, origin, timeoutMs, token, traceparent } = assignment;
  if (origin && !hasStepsToUndo(assignment)) return { outcome: { kind: 'succeeded', output: 'null' } };
  const { input, inputs } = origin ?? assignment;
  const sandbox = new AttemptSandbox(context, command.manifest);
  let run: CommandRun | undefined;
  const handler = {
    run: async (_input: unknown, ctx: Context) => {
      await copyFiles(command.manifest, command.cwd, sandbox.scratch, context.settings);
      if (inputs) await writeFile(join(sandbox.scratch, 'inputs.json'), JSON.stringify(ctx.inputs));
      const hidden = context.sandbox.bubblewrap ? await secretFilesIn(command.cwd, command.manifest) : [];
      ctx.signal.throwIfAborted();
      run = new CommandRun(context, command, assignment, sandbox, hidden);
      const stdout = await run.result(input, ctx);
      return origin ? null : outputOf(textOf(stdout), command.stdout);
    },
  };
  const outcome = await execute(
    handler,
    { task, input, inputs, timeoutMs, token, traceparent },
    {
      signal: control.signal,
      inbox: new StepInbox(),
      openClient: () => Promise.resolve(createClient({ url: context.url, key: token })),
      reporter: new Reporter(control.onMessage),
    },
  );
  await run?.dispose();
  await sandbox.dispose();
  return { outcome, usage: run?.usage };
}
