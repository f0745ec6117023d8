import type { Command } from 'commander';
import { integer, lazily, tenantCommand } from './parts.js';

const channels = () => import('../commands/channels.js');

export function declareChannels(program: Command): void {
  const group = tenantCommand(program, 'channels', 'list channels; or tail one, or publish on one')
    .option('--json', 'print JSON')
    .action(lazily(channels, ({ listChannels }) => listChannels));
  group
    .command('tail <channel>')
    .description('print its last messages, and then each new one')
    .option('-n, --last <count>', 'how many of the last', integer, 10)
    .option('--no-follow', 'stop at the present')
    .action(lazily(channels, ({ tail }) => tail));
  group
    .command('publish <channel> [json]')
    .description('publish a message; "-" reads it from stdin')
    .action(lazily(channels, ({ publish }) => publish));
}
