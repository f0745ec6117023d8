import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { glob } from 'tinyglobby';
import type { Description, PythonProcess } from '#protocol';
import { LoadError } from '../running/child.js';
import { openChild } from '../running/host.js';
import { isWithin } from '../sandbox/mounts.js';
import type { WorkerContext } from '../worker-context.js';
import { type AgentFile, declare, NOTHING_DEPLOYED } from './agent-file.js';
import type { Bundle } from './bundle.js';
import { deployable, toFileError } from './code-file.js';
import { interpreterFor } from './interpreter.js';
import { shownPath } from './problem.js';

export const PYTHON_TESTS = ['**/{test_*,*_test,conftest}.py'];

/** Each takes a mount in a sandbox. */
const MAX_HELPERS = 200;

/** To import a file is to run it, and a script beside the agents, such as a command's, must not be run. */
function definesAgents(text: string): boolean {
  const code = text.replace(/#.*|\\\r?\n/g, ' ');
  const name = /\bgodmode\s+as\s+(\w+)/.exec(code)?.[1] ?? 'godmode';
  const imports = [...code.matchAll(/\bfrom\s+godmode\s+import\s+(\([^)]*|.*)/g)];
  const importsAgent = imports.some(([, names = '']) => /\b[aA]gent\b|\*/.test(names));
  return importsAgent || new RegExp(`\\b${name}\\.[aA]gent\\b`).test(code);
}

/** The modules beside a file that define no agent. A handler may import one of them only when it runs. */
async function helpersOf(source: string): Promise<string[]> {
  const ignore = ['**/{node_modules,site-packages}/**', ...PYTHON_TESTS];
  const files = (await glob('**/*.py', { cwd: dirname(source), absolute: true, ignore })).sort();
  const helpers: string[] = [];
  for (const file of files.slice(0, MAX_HELPERS)) if (!definesAgents(await textOf(file))) helpers.push(file);
  return helpers;
}

/** A file may be deleted at any moment, and is then reloaded. */
const textOf = (file: string) => readFile(file, 'utf8').catch(() => '');

/** A sandbox sees whole the packages that are elsewhere, as it does those that are installed. */
async function completed(bundle: Bundle, { executable, installation, modules }: PythonProcess) {
  const { source, python } = bundle;
  const inputs = [...new Set([source, ...modules, ...(await helpersOf(source))])];
  const packages = modules
    .filter((file) => basename(file) === '__init__.py')
    .map((file) => dirname(file))
    .filter((folder) => !isWithin(source, folder));
  const hash = createHash('sha256');
  for (const text of await Promise.all(inputs.map(textOf))) hash.update(JSON.stringify(text));
  return {
    inputs,
    bundle: {
      ...bundle,
      hash: hash.digest('hex'),
      packageRoots: [...installation, ...packages],
      files: inputs.filter((file) => !packages.some((folder) => isWithin(file, folder))),
      // What `python3` names may be a version manager's script, which is slow and cannot run in a sandbox.
      python: python && { ...python, executable },
    },
  };
}

function lineFinder(lines: string[], { line = 1 }: Description): (field: string) => number {
  return (field) => {
    const keyword = new RegExp(`\\b${field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}\\s*=`);
    const rest = lines.slice(line - 1);
    const end = rest.findIndex((text) => /^\s*(async\s+)?def\s/.test(text));
    const found =
      field === 'input' || field === 'output' ? end : rest.findIndex((text) => keyword.test(text));
    return line + (found === -1 || (end !== -1 && found > end) ? 0 : found);
  };
}

/** Reads a Python file's definitions, by importing it in a process of its own. */
export async function readPythonFile(context: WorkerContext, source: string): Promise<AgentFile> {
  const file: AgentFile = {
    declarations: [],
    problems: [],
    inputs: [source],
    deploy: () => NOTHING_DEPLOYED,
  };
  const text = await readFile(source, 'utf8');
  if (!definesAgents(text)) return file;

  const python = interpreterFor(source, context.settings);
  const unread = {
    source,
    name: shownPath(source),
    path: source,
    hash: '',
    packageRoots: [],
    files: [],
    python,
  };
  const {
    child,
    descriptions,
    python: loaded,
  } = await openChild(context, unread).catch((error: unknown) => {
    throw error instanceof LoadError
      ? toFileError(source, error, [source, error.place?.file ?? source])
      : error;
  });
  const { bundle, inputs } = loaded ? await completed(unread, loaded) : { bundle: unread, inputs: [source] };
  for (const description of descriptions)
    declare(file, source, description, lineFinder(text.split('\n'), description));
  return deployable(context, { ...file, inputs }, bundle, child);
}
