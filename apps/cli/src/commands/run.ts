import type { Task } from '#client';
import { connect } from '../connect.js';
import { parseLabels } from '../describe.js';
import { follow } from '../follow.js';
import { readJsonArgument } from '../json-argument.js';
import { printJson } from '../terminal.js';

interface StartOptions {
  tenant?: string;
  detach?: boolean;
}

interface RunOptions extends StartOptions {
  priority?: number;
  timeout?: string;
  deadline?: string;
  attempts?: number;
  thread?: string;
  label?: string[];
}

async function seeThrough(submitted: Task, { detach }: StartOptions): Promise<void> {
  if (detach) return console.log(submitted.id);
  const task = await follow(submitted);
  if (task.state === 'succeeded') printJson(task.output);
  else process.exitCode = 1;
}

export async function run(agent: string, json: string | undefined, options: RunOptions): Promise<void> {
  const { priority, timeout, deadline, attempts, thread } = options;
  const input = await readJsonArgument(json ?? '{}', 'The input');
  const labels = parseLabels(options.label);
  const request = { agent, input, priority, timeout, deadline, thread, retry: { attempts }, labels };
  await seeThrough(await connect(options).submit(request), options);
}

export async function fork(
  id: string,
  fromStep: string | undefined,
  json: string | undefined,
  options: StartOptions,
): Promise<void> {
  const input = json === undefined ? undefined : await readJsonArgument(json, 'The input');
  await seeThrough(await connect(options).fork(id, { fromStep, input }), options);
}
