import type { Command } from 'commander';
import { lazily, tenantCommand } from './parts.js';

const agents = () => import('../commands/agents.js');

export function declareAgents(program: Command): void {
  program.commandsGroup('Work with agents:');
  const agentsCommand = tenantCommand(program, 'agents', 'list agents; or pause or resume one')
    .option('--json', 'print JSON')
    .action(lazily(agents, ({ listAgents }) => listAgents));
  agentsCommand
    .command('pause <name>')
    .description('start no more of its tasks')
    .action(lazily(agents, ({ pause }) => pause));
  agentsCommand
    .command('resume <name>')
    .description('start its tasks again')
    .action(lazily(agents, ({ resume }) => resume));
  program
    .command('workers')
    .description('list workers')
    .option('--json', 'print JSON')
    .action(lazily(agents, ({ listWorkers }) => listWorkers));
}
