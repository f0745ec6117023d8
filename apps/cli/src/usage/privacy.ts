import type { Command } from 'commander';
import { lazily } from './parts.js';

const privacy = () => import('../commands/privacy.js');

export function declarePrivacy(program: Command): void {
  program.commandsGroup('Look after personal data:');
  program
    .command('secret')
    .description('say how far a change of GODMODE_SECRET has got')
    .option('--wait', 'go on until the old secrets can go')
    .option('--json', 'print JSON')
    .action(lazily(privacy, ({ secret }) => secret));
}
