// The `.env` of the working folder, which holds the variables of `godmode dev`.
import { readFileSync, statSync } from 'node:fs';
// Node 20's own parser loses the variable after an indented comment.
import { parse } from 'dotenv';
import { SetupError } from '#protocol';
import { messageOf } from '#util/text';
import { textOfFile } from '#validation/text-file';

export const ENV_FILE = '.env';

/** The file's variables that the environment does not set itself. */
export function readEnvFile(): Record<string, string | undefined> {
  try {
    // A Python virtual environment often has this name.
    if (statSync(ENV_FILE, { throwIfNoEntry: false })?.isDirectory() ?? true) return {};
    const variables = parse(textOfFile(readFileSync(ENV_FILE)));
    return Object.fromEntries(Object.entries(variables).filter(([name]) => !process.env[name]));
  } catch (error) {
    throw new SetupError(`Cannot read ${ENV_FILE}: ${messageOf(error)}`);
  }
}

/** Adds them to the environment, and gives their names. */
export function loadEnvFile(): string[] {
  const variables = readEnvFile();
  Object.assign(process.env, variables);
  return Object.keys(variables);
}
