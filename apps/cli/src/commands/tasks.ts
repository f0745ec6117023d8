import type { Attempt, Task, TaskState } from '#client';
import { formatDuration, formatMegabytes, LIMITS, shorten } from '#protocol';
import { connect } from '../connect.js';
import { ago, describeError, describeEvent, parseLabels, timeTaken } from '../describe.js';
import { printable, printJson, printTable } from '../terminal.js';

interface Options {
  tenant?: string;
  json?: boolean;
}

interface ListOptions extends Options {
  state?: TaskState[];
  agent?: string;
  label?: string[];
  limit: number;
  cursor?: string;
}

const noteOn = (task: Task) => task.reason?.message ?? describeError(task.error);
const oneLine = (text: string) => shorten(text.replace(/\s+/g, ' '), 80);

export async function list(options: ListOptions): Promise<void> {
  const { state, agent, limit, cursor } = options;
  const page = await connect(options).list({
    state,
    agent,
    limit,
    cursor,
    labels: parseLabels(options.label),
  });
  if (options.json) return printJson(page);
  if (page.items.length === 0) return console.log('No tasks.');

  printTable(
    page.items.map((task) => [
      task.id,
      task.agent,
      task.state,
      ago(task.createdAt),
      timeTaken(task),
      oneLine(noteOn(task)),
    ]),
    ['ID', 'AGENT', 'STATE', 'CREATED', 'TOOK', 'NOTE'],
  );
  if (page.next) console.error(`There are more: --cursor ${page.next}`);
}

function attemptRow(attempt: Attempt): (string | number)[] {
  const { cpuMs, memoryBytes } = attempt;
  return [
    attempt.attempt,
    attempt.outcome ?? 'running',
    attempt.mode,
    attempt.workerName,
    timeTaken(attempt),
    cpuMs === null ? '' : formatDuration(cpuMs),
    memoryBytes === null ? '' : formatMegabytes(memoryBytes),
    oneLine(describeError(attempt.error)),
  ];
}

export async function show(id: string, options: Options): Promise<void> {
  const client = connect(options);
  const task = await client.get(id);
  const { items: attempts } = await client.attempts(id, { limit: LIMITS.pageItems });
  if (options.json) return printJson({ ...task, attempts });

  const preview = (value: unknown) => shorten(JSON.stringify(value), 1000);
  const labels = Object.entries(task.labels).map(([name, value]) => `${name}=${value}`);
  const facts = {
    task: task.id,
    agent: `${task.agent} (${task.mode})`,
    state: task.state,
    reason: task.reason ? `${task.reason.code}: ${task.reason.message}` : '',
    routing: task.routing,
    tenant: task.tenant,
    labels: labels.join(' '),
    created: `${task.createdAt} (${ago(task.createdAt)})`,
    took: timeTaken(task),
    trace: task.traceId,
    input: preview(task.input),
    output: task.state === 'succeeded' ? preview(task.output) : '',
    error: describeError(task.error),
  };
  printTable(Object.entries(facts).filter(([, value]) => value));
  if (task.error?.stack) console.log(`\n${printable(task.error.stack)}`);
  if (attempts.length === 0) return;
  console.log();
  printTable(attempts.map(attemptRow), [
    'ATTEMPT',
    'OUTCOME',
    'MODE',
    'WORKER',
    'TOOK',
    'CPU',
    'MEMORY',
    'ERROR',
  ]);
}

export async function logs(id: string, options: Options & { follow?: boolean }): Promise<void> {
  for await (const event of connect(options).events(id, { follow: options.follow ?? false })) {
    console.log(options.json ? JSON.stringify(event) : `${event.at} ${describeEvent(event)}`);
  }
}

export async function cancel(id: string, options: Options): Promise<void> {
  const task = await connect(options).cancel(id);
  console.log(`Task ${task.id} is ${task.state}.`);
}

export async function retry(id: string, options: Options): Promise<void> {
  const task = await connect(options).retry(id);
  console.log(`Task ${task.id} is reopened. Follow it with: godmode logs -f ${task.id}`);
}
