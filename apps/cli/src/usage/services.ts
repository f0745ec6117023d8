import { type Command, Option } from 'commander';
import { keepHeapSmall } from '../small-heap.js';
import { integer, lazily, tenantCommand } from './parts.js';

const services = () => import('../commands/services.js');

const EMBEDDED = 'use the embedded database in GODMODE_DATA, and not GODMODE_DATABASE_URL';

export function declareServices(program: Command): void {
  program.commandsGroup('Run God Mode:');
  program
    .command('init')
    .description('write a project with a first agent')
    .argument('[dir]', 'where to write it', '.')
    .option('--from <source>', 'a git URL, tarball or path to install God Mode from (default: this copy)')
    .addOption(new Option('--python', 'write it in Python, or add Python to it').conflicts('from'))
    .action(
      lazily(
        () => import('../commands/init.js'),
        ({ init }) => init,
      ),
    );
  program
    .command('dev')
    .description('start a supervisor and a worker, and reload agents as they change')
    .argument('[dir]', 'the folder of agents', 'agents')
    .action(
      lazily(
        () => import('../commands/dev.js'),
        ({ dev }) => dev,
      ),
    );
  program
    .command('serve')
    .description('start a supervisor')
    .option('--embedded', EMBEDDED)
    .option('--no-migrate', 'do not migrate the database first')
    .hook('preAction', keepHeapSmall)
    .action(lazily(services, ({ serve }) => serve));
  program
    .command('migrate')
    .description('bring the database up to date')
    .option('--embedded', EMBEDDED)
    .action(lazily(services, ({ migrate }) => migrate));
  program
    .command('worker <dir>')
    .description("run a folder's agents for a supervisor")
    .option('--cluster <name>', 'join this cluster, and so take the tasks that are bound to it too')
    .option('--no-builtins', 'leave out the built-in agents, such as the planner')
    .option('--register-only', 'register the agents and exit, so that they get tasks before any worker is up')
    .action(lazily(services, ({ worker }) => worker));
  program
    .command('attempt <agent> <version> [file]', { hidden: true })
    .description("run one attempt, in a Kubernetes Job's pod")
    .action(lazily(services, ({ attempt }) => attempt));
  tenantCommand(program, 'mcp', 'offer the agents as tools to an MCP client, over stdio')
    .option('--subject <name>', 'whom the tasks that it starts are about')
    .option('--wait <seconds>', 'how long a call waits before it returns a handle (default: 30)', integer)
    .action(
      lazily(
        () => import('../commands/mcp.js'),
        ({ mcp }) => mcp,
      ),
    );
  program
    .command('doctor')
    .description('check the settings, the services and the agents')
    .argument('[dir]', 'the folder of agents (default: agents, if there is one)')
    .option('--tenant <name>', 'the tenant whose stuck tasks and undos are named')
    .action(
      lazily(
        () => import('../commands/doctor.js'),
        ({ doctor }) => doctor,
      ),
    );
}
