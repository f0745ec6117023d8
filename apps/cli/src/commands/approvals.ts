import type { Command } from 'commander';
import { connect } from '../connect.js';
import { ago, oneLine } from '../describe.js';
import { readJsonArgument } from '../json-argument.js';
import { printJson, printTable } from '../terminal.js';
import { everyPage } from './agents.js';

interface Options {
  tenant?: string;
  json?: boolean;
  comment?: string;
  data?: string;
}

export async function listApprovals(options: Options): Promise<void> {
  const client = connect(options);
  const items = await everyPage((page) => client.approvals(page));
  if (options.json) return printJson({ items, next: null });
  if (items.length === 0) return console.log('Nothing waits for approval.');
  printTable(
    items.map(({ id, agent, name, createdAt, summary, data }) => [
      id,
      agent,
      name,
      ago(createdAt),
      oneLine(summary),
      oneLine(JSON.stringify(data)),
    ]),
    ['ID', 'AGENT', 'STEP', 'ASKED', 'SUMMARY', 'DATA'],
  );
}

export async function decide(id: string, _own: Options, command: Command): Promise<void> {
  const options = command.optsWithGlobals<Options>();
  const approved = command.name() === 'approve';
  const data = options.data === undefined ? undefined : await readJsonArgument(options.data, 'The data');
  await connect(options).decide(id, { approved, comment: options.comment, data });
  console.log(approved ? 'Approved.' : 'Rejected.');
}
