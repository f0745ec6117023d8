import type { TaskFilter } from '#client';
import { SetupError } from '#protocol';
import type { TaskState } from '#protocol/states';
import { connect } from '../connect.js';
import { parseLabels } from '../describe.js';
import { readJsonArgument } from '../json-argument.js';

interface Options {
  tenant?: string;
  state?: TaskState[];
  agent?: string;
  label?: string[];
}

function filterOf(id: string | undefined, { state, agent, label }: Options): TaskFilter {
  const isFiltered = Boolean(state ?? agent ?? label);
  if (isFiltered === Boolean(id))
    throw new SetupError("Give either a task's id, or --state, --agent or --label.");
  return { state, agent, labels: parseLabels(label) };
}

export async function cancel(id: string | undefined, options: Options): Promise<void> {
  const filter = filterOf(id, options);
  if (!id) return console.log(`Tasks cancelled: ${await connect(options).cancelAll(filter)}.`);
  const task = await connect(options).cancel(id);
  console.log(`Task ${task.id} is ${task.state}.`);
}

export async function retry(id: string | undefined, options: Options): Promise<void> {
  const filter = filterOf(id, options);
  if (!id) return console.log(`Tasks reopened: ${await connect(options).retryAll(filter)}.`);
  const task = await connect(options).retry(id);
  console.log(`Task ${task.id} is reopened. Follow it with: godmode show -f ${task.id}`);
}

export async function signal(
  id: string,
  name: string,
  json: string | undefined,
  options: Options,
): Promise<void> {
  await connect(options).signal(id, name, await readJsonArgument(json ?? 'null', 'The value'));
  console.log('The signal is stored.');
}
