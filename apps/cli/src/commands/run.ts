import { text } from 'node:stream/consumers';
import type { Client, Task } from '#client';
import { messageOf, SetupError } from '#protocol';
import { connect } from '../connect.js';
import { parseLabels } from '../describe.js';
import { LiveView } from '../live-view.js';
import { printJson } from '../terminal.js';

interface RunOptions {
  tenant?: string;
  priority?: number;
  timeout?: string;
  deadline?: string;
  attempts?: number;
  label?: string[];
  detach?: boolean;
}

const REASON_POLL_MS = 700;
/** Once a task is submitted, following it is worth waiting out a restart of the supervisor. */
const FOLLOW_RETRY_MS = 120_000;
const EXIT_INTERRUPTED = 130;

async function readInput(json: string): Promise<unknown> {
  const source = json === '-' ? await text(process.stdin) : json;
  try {
    return JSON.parse(source);
  } catch (error) {
    throw new SetupError(
      `The input is not valid JSON: ${messageOf(error)}. Quote it like '{"name": "Ada"}'.`,
    );
  }
}

async function follow(client: Client, task: Task): Promise<Task> {
  const view = new LiveView(task);
  const done = new AbortController();
  // A reason is computed on read, and so is not among the events.
  const poll = setInterval(() => {
    if (!view.isQueued) return;
    client.get(task.id, { signal: done.signal }).then(
      (now) => view.showReason(now),
      () => undefined,
    );
  }, REASON_POLL_MS);
  process.once('SIGINT', () => {
    view.close();
    console.error(`\nThe task goes on. To stop it: godmode cancel ${task.id}`);
    process.exit(EXIT_INTERRUPTED);
  });

  try {
    for await (const event of client.events(task.id)) view.showEvent(event);
    const ended = await client.get(task.id);
    view.showEnd(ended);
    return ended;
  } finally {
    clearInterval(poll);
    done.abort();
    view.close();
  }
}

export async function run(agent: string, json: string | undefined, options: RunOptions): Promise<void> {
  const { priority, timeout, deadline, attempts } = options;
  const input = await readInput(json ?? '{}');
  const request = {
    agent,
    input,
    priority,
    timeout,
    deadline,
    retry: { attempts },
    labels: parseLabels(options.label),
  };
  const submitted = await connect(options).submit(request);
  if (options.detach) return console.log(submitted.id);

  const task = await follow(connect(options, FOLLOW_RETRY_MS), submitted);
  if (task.state === 'succeeded') printJson(task.output);
  else process.exitCode = 1;
}
