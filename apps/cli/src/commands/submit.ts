import { randomUUID } from 'node:crypto';
import { realpath } from 'node:fs/promises';
import type { Client } from '#client';
import type { Task } from '#protocol/tasks';
import { connect } from '../connect.js';
import { batchesOf } from '../files/batches.js';
import { IdempotencyKeys } from '../files/idempotency-keys.js';
import { type Plan, type PlanOptions, readPlan } from '../files/plan.js';
import { ProgressBar } from '../files/progress-bar.js';
import { batchEntry, withLines } from '../files/refusals.js';

interface SubmitOptions extends PlanOptions {
  wait?: boolean;
  again?: boolean;
}

type Submitted = Pick<Task, 'id' | 'tenant'>;

/** Once the file is checked, retry long enough to outlast a restart of the supervisor. */
const SUBMIT_RETRY_MS = 120_000;
const EXIT_INTERRUPTED = 130;

/** Gives the tasks of each request as it is stored. */
async function* send(
  file: string,
  plan: Plan,
  client: Client,
  keys: IdempotencyKeys,
): AsyncGenerator<Task[]> {
  if ('graph' in plan) {
    const { graph } = plan;
    const sent = client.submitGraph(graph.value, { idempotencyKey: keys.next(graph.value) });
    const root = await sent.catch((error: unknown) => {
      throw withLines(error, file, graph);
    });
    yield [root];
    return;
  }
  for (const batch of batchesOf(plan.tasks)) {
    const items = batch.map(({ value }) => ({ ...value, idempotencyKey: keys.next(value) }));
    yield await client.submitBatch(items).catch((error: unknown) => {
      throw withLines(error, file, batchEntry(batch));
    });
  }
}

/** Ids are ordered by the supervisor's clock, so a task with this id or a lower one was made by an earlier run. */
async function newestId(plan: Plan, client: Client): Promise<string> {
  const { tenant } = ('graph' in plan ? plan.graph : plan.tasks[0])?.value ?? {};
  const { items } = await client.list({ tenant, limit: 1 });
  return items[0]?.id ?? '';
}

/** Shows a bar while `work` runs, and says `advice` if Ctrl-C ends it. */
async function withBar(bar: ProgressBar, advice: string, work: () => Promise<void>): Promise<void> {
  const interrupt = () => {
    bar.clear();
    console.error(advice);
    process.exit(EXIT_INTERRUPTED);
  };
  process.once('SIGINT', interrupt);
  bar.show(0);
  try {
    await work();
  } finally {
    bar.clear();
    process.off('SIGINT', interrupt);
  }
}

async function submitAll(file: string, plan: Plan, client: Client, options: SubmitOptions) {
  const total = 'graph' in plan ? 1 : plan.tasks.length;
  // A pipe has no real path.
  const keys = new IdempotencyKeys(options.again ? randomUUID() : await realpath(file).catch(() => file));
  const newest = await newestId(plan, client);
  const bar = new ProgressBar('Submitting', total);
  const advice = options.again
    ? 'A run with --again cannot be taken up where it stopped.'
    : 'Run the same command again to submit the rest.';

  const submitted: Submitted[] = [];
  await withBar(bar, advice, async () => {
    for await (const tasks of send(file, plan, client, keys)) {
      submitted.push(...tasks.map(({ id, tenant }) => ({ id, tenant })));
      bar.clear();
      if (!options.wait) console.log(tasks.map(({ id }) => id).join('\n'));
      bar.show(submitted.length);
    }
  }).catch((error: unknown) => {
    if (submitted.length > 0) console.error(`${submitted.length} of ${total} were submitted. ${advice}`);
    throw error;
  });

  const known = submitted.filter(({ id }) => id <= newest).length;
  if (known > 0) console.error(`${known} of ${total} had been submitted before. --again submits all anew.`);
  return submitted;
}

async function printResults(submitted: Submitted[], client: Client): Promise<void> {
  const bar = new ProgressBar('Waiting', submitted.length);
  let unsuccessful = 0;
  await withBar(bar, 'The tasks go on.', async () => {
    for (const [index, { id, tenant }] of submitted.entries()) {
      const task = await client.wait(id, { tenant });
      if (task.state !== 'succeeded') unsuccessful++;
      bar.clear();
      console.log(JSON.stringify(task));
      bar.show(index + 1);
    }
  });
  if (unsuccessful === 0) return;
  console.error(`${unsuccessful} of ${submitted.length} did not succeed.`);
  process.exitCode = 1;
}

export async function submit(file: string, options: SubmitOptions): Promise<void> {
  const plan = await readPlan(file, connect(options), options);
  const client = connect(options, SUBMIT_RETRY_MS);
  const submitted = await submitAll(file, plan, client, options);
  if (options.wait) await printResults(submitted, client);
}
