// Reads a file of tasks or inputs, and checks all of it. It submits nothing.
import type { Client } from '#client';
import { describeIssues, graphSchema, type Issue, SetupError, submitSchema } from '#protocol';
import type { GraphRequest } from '#protocol/graphs';
import type { TaskRequest } from '#protocol/tasks';
import { parseLabels } from '../describe.js';
import { printable } from '../terminal.js';
import { sizeIssues } from './batches.js';
import { InputChecker, requestIssues, tenantIssues } from './checker.js';
import type { CsvOptions } from './csv.js';
import { isMapping, itemsOf, partOf } from './entries.js';
import { assertNoFaults, type Entry, type Fault, faultsAt } from './faults.js';
import { type Format, formatOf, readEntries } from './formats.js';
import { readSource } from './source.js';

export interface PlanOptions extends CsvOptions {
  agent?: string;
  tenant?: string;
  label?: string[];
  priority?: number;
  format?: Format;
}

export type Plan = { graph: Entry<GraphRequest> } | { tasks: Entry<TaskRequest>[] };

type Overrides = Pick<TaskRequest, 'labels' | 'priority'>;

/** Checked once here, or else a wrong option would be a fault of every row. */
function overridesOf({ label, priority, tenant }: PlanOptions): Overrides {
  const overrides = { labels: label && parseLabels(label), priority };
  const issues = requestIssues(submitSchema, { ...overrides, tenant, agent: 'any' });
  if (issues.length > 0) throw new SetupError(printable(describeIssues(issues)));
  return overrides;
}

function override<Request extends Overrides>(request: Request, { labels, priority }: Overrides): Request {
  return {
    ...request,
    labels: labels ? { ...request.labels, ...labels } : request.labels,
    priority: priority ?? request.priority,
  };
}

function asTask(agent: string, { value, lineOf }: Entry): Entry {
  return { value: { agent, input: value }, lineOf: (path) => lineOf(path?.replace(/^input\.?/, '')) };
}

/** The body of a batch request, `tasks` with a list, is a list of tasks too. */
function unwrap(entry: Entry): Entry[] {
  const { value } = entry;
  const isBatch = isMapping(value) && Array.isArray(value.tasks) && Object.keys(value).length === 1;
  return isBatch ? itemsOf(partOf(entry, 'tasks', value.tasks)) : [entry];
}

async function taskIssues(value: unknown, checker: InputChecker, tenant?: string): Promise<Issue[]> {
  if (!isMapping(value) || !['agent', 'needs', 'goal'].some((target) => target in value))
    return [
      {
        path: '',
        message: 'A task needs "agent", "needs" or "goal". For a file of inputs, give --agent NAME.',
      },
    ];
  const issues = requestIssues(submitSchema, value);
  if (issues.length > 0) return issues;
  const task = value as TaskRequest;
  return [...tenantIssues(tenant, task.tenant), ...(await checker.issuesOf(task))];
}

/** Cycles and unknown names are left to the supervisor, which takes a graph whole or not at all. */
async function graphIssues(value: unknown, checker: InputChecker, tenant?: string): Promise<Issue[]> {
  const issues = requestIssues(graphSchema, value);
  if (issues.length > 0) return issues;
  const graph = value as GraphRequest;
  for (const [name, node] of Object.entries(graph.tasks))
    issues.push(...(await checker.issuesOf(node, `tasks.${name}`)));
  return [...issues, ...tenantIssues(tenant, graph.tenant)];
}

async function readFile(file: string, client: Client, options: PlanOptions) {
  const { agent, format = formatOf(file) } = options;
  if (format === 'csv' && !agent)
    throw new SetupError('The rows of a CSV file are inputs. Give --agent NAME.');
  const source = await readSource(file, format);
  const schema = agent ? (await client.agent(agent)).input : undefined;
  const { entries, notes, faults } = readEntries(source, format, schema ?? undefined, options);
  for (const { line, message } of notes) console.error(printable(`${file}:${line}: ${message}`));
  return { entries: agent ? entries.map((entry) => asTask(agent, entry)) : entries.flatMap(unwrap), faults };
}

export async function readPlan(file: string, client: Client, options: PlanOptions): Promise<Plan> {
  const overrides = overridesOf(options);
  const { entries, faults: readingFaults } = await readFile(file, client, options);
  const checker = new InputChecker(client);

  const [first] = entries;
  if (entries.length === 1 && isMapping(first?.value) && 'tasks' in first.value) {
    assertNoFaults(file, faultsAt(first, await graphIssues(first.value, checker, options.tenant)));
    return { graph: { ...first, value: override(first.value as GraphRequest, overrides) } };
  }

  const tasks: Entry<TaskRequest>[] = [];
  const faults: Fault[] = [...readingFaults];
  for (const entry of entries) {
    let issues = await taskIssues(entry.value, checker, options.tenant);
    if (issues.length === 0) {
      const task = override(entry.value as TaskRequest, overrides);
      issues = [...requestIssues(submitSchema, task), ...sizeIssues(task)];
      tasks.push({ ...entry, value: task });
    }
    faults.push(...faultsAt(entry, issues));
  }
  assertNoFaults(file, faults);
  if (tasks.length === 0) throw new SetupError(printable(`${file} holds nothing to submit.`));
  return { tasks };
}
