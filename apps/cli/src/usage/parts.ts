import { type Command, InvalidArgumentError } from 'commander';

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function integer(text: string): number {
  if (!/^-?\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function dollars(text: string): number {
  if (!/^\$?(\d+|\d*\.\d+)$/.test(text)) throw new InvalidArgumentError('It must be dollars, such as 0.50.');
  return Number(text.replace('$', ''));
}

export function collectIntegers(text: string, earlier: number[] = []): number[] {
  return [...earlier, integer(text)];
}

/** An action that imports its module first. */
export function lazily<Module, Args extends unknown[]>(
  load: () => Promise<Module>,
  pick: (module: Module) => (...args: Args) => Promise<void>,
) {
  return async (...args: Args) => pick(await load())(...args);
}

export function tenantCommand(program: Command, usage: string, description: string): Command {
  return program
    .command(usage)
    .description(description)
    .option('--tenant <name>', 'the tenant whose data is meant');
}
