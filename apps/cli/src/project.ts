// What `init` does to a project's folder, in either language.
import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { shellWord } from '#protocol/hints';
import { ENV_FILE } from './env-file.js';

export function projectName(folder: string): string {
  const words = basename(resolve(folder))
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join('-') ?? 'agents';
}

/** Whether `npx godmode` is this product there. Anywhere else, npx would look for that name on a registry. */
export const hasOwnCommand = (folder: string) => existsSync(join(folder, 'node_modules/godmode'));

export async function createMissing(path: string, create: () => Promise<void>): Promise<void> {
  const exists = existsSync(path);
  if (!exists) {
    await mkdir(dirname(path), { recursive: true });
    await create();
  }
  console.log(`${exists ? 'kept ' : 'wrote'} ${path}`);
}

export async function writeMissing(folder: string, files: Record<string, string>): Promise<void> {
  for (const [name, contents] of Object.entries(files)) {
    const path = join(folder, name);
    await createMissing(path, () => writeFile(path, contents));
  }
}

/** Adds the lines that it lacks, so that a project which has the file does not commit its keys either. */
export async function extendGitignore(folder: string, ofLanguage: string[]): Promise<void> {
  const path = join(folder, '.gitignore');
  const before = existsSync(path) ? await readFile(path, 'utf8') : '';
  const bare = (line: string) => line.trim().replace(/^\/|\/$/g, '');
  const present = before.split('\n').map(bare);
  const missing = [...ofLanguage, '.godmode/', ENV_FILE].filter((line) => !present.includes(bare(line)));
  const lineEnd = before === '' || before.endsWith('\n') ? '' : '\n';
  if (missing.length > 0) await appendFile(path, `${lineEnd}${missing.join('\n')}\n`);
  console.log(`${missing.length > 0 ? 'wrote' : 'kept '} ${path}`);
}

export const stepsInto = (folder: string) =>
  resolve(folder) === resolve() ? [] : [`cd ${shellWord(folder)}`];

export function printSteps(title: string, steps: string[]): void {
  if (steps.length > 0) console.log(`\n${title}:\n  ${steps.join('\n  ')}`);
}
