// Only declares the commands. Each is imported when it runs, so that `--help` stays fast.
import { Command, InvalidArgumentError, Option } from 'commander';
import { SetupError } from '#protocol/errors';
import { ownPackage } from './own-package.js';
import { keepHeapSmall } from './small-heap.js';

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function integer(text: string): number {
  if (!/^-?\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

function collectIntegers(text: string, earlier: number[] = []): number[] {
  return [...earlier, integer(text)];
}

/** An action that imports its module first. */
function lazily<Module, Args extends unknown[]>(
  load: () => Promise<Module>,
  pick: (module: Module) => (...args: Args) => Promise<void>,
) {
  return async (...args: Args) => pick(await load())(...args);
}

const services = () => import('./commands/services.js');
const tasks = () => import('./commands/tasks.js');
const agents = () => import('./commands/agents.js');
const runs = () => import('./commands/run.js');
const interventions = () => import('./commands/interventions.js');
const approvals = () => import('./commands/approvals.js');
const schedules = () => import('./commands/schedules.js');

const program = new Command('godmode')
  .description('A self-hosted job platform for fleets of AI agents.')
  .version(ownPackage.version)
  .showSuggestionAfterError();

const onTasks = (usage: string, description: string) =>
  program
    .command(usage)
    .description(description)
    .option('--tenant <name>', 'the tenant whose tasks are meant');

program.commandsGroup('Run God Mode:');
program
  .command('init')
  .description('write a project with a first agent')
  .argument('[dir]', 'where to write it', '.')
  .option('--from <source>', 'a git URL, tarball or path to install God Mode from (default: this copy)')
  .action(
    lazily(
      () => import('./commands/init.js'),
      ({ init }) => init,
    ),
  );
program
  .command('dev')
  .description('start a supervisor and a worker, and reload agents as they change')
  .argument('[dir]', 'the folder of agents', 'agents')
  .action(
    lazily(
      () => import('./commands/dev.js'),
      ({ dev }) => dev,
    ),
  );
program
  .command('serve')
  .description('start a supervisor')
  .option('--no-migrate', 'do not migrate the database first')
  .hook('preAction', keepHeapSmall)
  .action(lazily(services, ({ serve }) => serve));
program
  .command('migrate')
  .description('bring the database up to date')
  .action(lazily(services, ({ migrate }) => migrate));
program
  .command('worker <dir>')
  .description("run a folder's agents for a supervisor")
  .action(lazily(services, ({ worker }) => worker));
program
  .command('doctor')
  .description('check the settings, the services and the agents')
  .argument('[dir]', 'the folder of agents (default: agents, if there is one)')
  .action(
    lazily(
      () => import('./commands/doctor.js'),
      ({ doctor }) => doctor,
    ),
  );

program.commandsGroup('Work with tasks:');
onTasks(
  'run <agent> [json]',
  'submit a task, follow it, and print its output; "-" reads the input from stdin',
)
  .option('--priority <n>', 'from -10 to 10; higher runs first', integer)
  .option('--timeout <duration>', 'for one attempt, such as 30s')
  .option('--deadline <duration>', 'for the whole task')
  .option('--thread <name>', 'run after the earlier tasks of this thread')
  .option('--attempts <n>', 'how often to try, the first time included', integer)
  .option('--label <name=value>', 'a label; may be repeated', collect)
  .option('--detach', "print the task's id and do not wait")
  .action(
    lazily(
      () => import('./commands/run.js'),
      ({ run }) => run,
    ),
  );
onTasks('submit <file>', "submit a file's tasks or graph, or one task for each row; a rerun repeats none")
  .option('--agent <name>', 'the file holds inputs for this agent')
  .option('--priority <n>', 'from -10 to 10; higher runs first', integer)
  .option('--label <name=value>', 'a label; may be repeated', collect)
  .option('--wait', 'print each task as a JSON line once it has ended, and not its id')
  .option('--again', 'submit anew what has been submitted before')
  .addOption(
    new Option('--format <name>', 'if the extension does not say').choices(['csv', 'jsonl', 'json', 'yaml']),
  )
  .optionsGroup('For a CSV file that is ambiguous:')
  .addOption(new Option('--decimal <mark>', 'the decimal mark').choices(['point', 'comma']))
  .addOption(new Option('--dates <order>', 'day or month first').choices(['dmy', 'mdy']))
  .option('--separator <character>', 'what stands between cells')
  .option('--header-line <n>', 'the line that names the columns', integer)
  .option('--skip-line <n>', 'leave this row out; may be repeated', collectIntegers)
  .option('--keep-line <n>', 'this row is data, though it looks odd; may be repeated', collectIntegers)
  .option('--skip-column <name|n>', 'leave this column out; may be repeated', collect)
  .action(
    lazily(
      () => import('./commands/submit.js'),
      ({ submit }) => submit,
    ),
  );
program
  .command('apply <file>')
  .description('create or replace the schedules of a YAML file')
  .option('--tenant <name>', 'the tenant whose schedules are meant')
  .option('--prune', "delete the tenant's schedules that the file does not have")
  .action(
    lazily(
      () => import('./commands/apply.js'),
      ({ apply }) => apply,
    ),
  );
onTasks('tasks', 'list tasks, newest first')
  .option(
    '--state <state>',
    'queued, running, waiting, succeeded, failed or cancelled; may be repeated',
    collect,
  )
  .option('--agent <name>', "only this agent's")
  .option('--label <name=value>', 'only those with this label; may be repeated', collect)
  .option('--limit <n>', 'how many', integer, 20)
  .option('--cursor <id>', 'go on after this task')
  .option('--json', 'print JSON')
  .action(lazily(tasks, ({ list }) => list));
onTasks('show <id>', 'show a task with its tree, steps and attempts')
  .option('-f, --follow', 'first follow it until it ends')
  .option('--json', 'print JSON')
  .action(lazily(tasks, ({ show }) => show));
onTasks('logs <id>', "print a task's events")
  .option('-f, --follow', 'go on until the task ends')
  .option('--json', 'print JSON lines')
  .action(lazily(tasks, ({ logs }) => logs));
const BY_ID_OR_FILTER = [
  ['cancel', 'cancel a task and its descendants, or all that match'],
  ['retry', 'reopen a failed or cancelled root, or all that match'],
] as const;
for (const [name, description] of BY_ID_OR_FILTER) {
  onTasks(`${name} [id]`, description)
    .option('--state <state>', 'those in this state; may be repeated', collect)
    .option('--agent <name>', "this agent's")
    .option('--label <name=value>', 'those with this label; may be repeated', collect)
    .action(lazily(interventions, (commands) => commands[name]));
}
onTasks('signal <id> <name> [json]', 'send a signal to a task').action(
  lazily(interventions, ({ signal }) => signal),
);
onTasks('fork <id> [step] [json]', 'run a task anew from a step, perhaps with new input')
  .option('--detach', "print the fork's id and do not wait")
  .action(lazily(runs, ({ fork }) => fork));

const approvalsCommand = onTasks('approvals', 'list pending approvals; or approve or reject one')
  .option('--json', 'print JSON')
  .action(lazily(approvals, ({ listApprovals }) => listApprovals));
for (const verdict of ['approve', 'reject']) {
  approvalsCommand
    .command(`${verdict} <id>`)
    .description(`${verdict} it`)
    .option('--comment <text>', 'for the agent')
    .option('--data <json>', 'replaces what the agent proposed')
    .action(lazily(approvals, ({ decide }) => decide));
}
onTasks('schedules', 'list schedules; or delete one')
  .option('--json', 'print JSON')
  .action(lazily(schedules, ({ listSchedules }) => listSchedules))
  .command('delete <name>')
  .description('delete a schedule; its tasks carry on')
  .action(lazily(schedules, ({ deleteSchedule }) => deleteSchedule));

program.commandsGroup('Work with agents:');
const agentsCommand = onTasks('agents', 'list agents; or pause or resume one')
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

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  const isExpected = error instanceof SetupError || (error instanceof Error && error.name === 'ApiError');
  console.error(isExpected ? `error: ${error.message}` : error);
  process.exitCode = 1;
}
