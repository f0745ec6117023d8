import { LIMITS } from '#protocol';
import type { Agent, Worker } from '#protocol/agents';
import type { Page } from '#protocol/values';
import { connect } from '../connect.js';
import { ago } from '../describe.js';
import { printJson, printTable } from '../terminal.js';

interface Options {
  tenant?: string;
  json?: boolean;
}

export async function everyPage<Item>(
  read: (page: { limit: number; cursor?: string }) => Promise<Page<Item>>,
): Promise<Item[]> {
  const all: Item[] = [];
  let cursor: string | undefined;
  do {
    const { items, next } = await read({ limit: LIMITS.pageItems, cursor });
    all.push(...items);
    cursor = next ?? undefined;
  } while (cursor);
  return all;
}

/** Only for the agents that are in the middle of a deploy. */
function printVersions(agents: Agent[]): void {
  const rows = agents
    .filter(({ versions }) => versions.length > 1)
    .flatMap(({ name, versions }) =>
      versions.map(({ version, workers, liveTasks }) => [name, version, workers, liveTasks]),
    );
  if (rows.length === 0) return;
  console.log("\nAn older version's workers may stop once it has no live tasks.");
  printTable(rows, ['NAME', 'VERSION', 'WORKERS', 'LIVE TASKS']);
}

export async function listAgents(options: Options): Promise<void> {
  const client = connect(options);
  const items = await everyPage((page) => client.agents(page));
  if (options.json) return printJson({ items, next: null });
  if (items.length === 0) return console.log('No agent has been registered.');
  printTable(
    items.map(({ name, mode, isolation, version, status, running, slots, backlog, capabilities }) => {
      return [
        name,
        mode,
        version,
        status,
        `${running}/${slots}`,
        backlog,
        isolation ?? '',
        capabilities.join(', '),
      ];
    }),
    ['NAME', 'MODE', 'VERSION', 'STATUS', 'BUSY', 'BACKLOG', 'ISOLATION', 'CAPABILITIES'],
  );
  printVersions(items);
}

function describeAgents({ agents }: Worker): string {
  return agents.map(({ name, health }) => (health === 'healthy' ? name : `${name} (${health})`)).join(', ');
}

export async function listWorkers(options: Options): Promise<void> {
  const client = connect();
  const items = await everyPage((page) => client.workers(page));
  if (options.json) return printJson({ items, next: null });
  if (items.length === 0) return console.log('No worker has connected in the last hour.');
  printTable(
    items.map((worker) => [
      worker.name,
      worker.status,
      `${worker.running}/${worker.slots}`,
      ago(worker.seenAt),
      describeAgents(worker),
    ]),
    ['NAME', 'STATUS', 'BUSY', 'SEEN', 'AGENTS'],
  );
}

export async function pause(name: string): Promise<void> {
  const agent = await connect().pause(name);
  console.log(`The agent ${agent.name} is ${agent.status}.`);
}

export async function resume(name: string): Promise<void> {
  const agent = await connect().resume(name);
  console.log(`The agent ${agent.name} is ${agent.status}.`);
}
