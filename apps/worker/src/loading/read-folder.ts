import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { glob } from 'tinyglobby';
import { messageOf } from '#util/text';
import type { Site } from '../site.js';
import type { AgentFile } from './agent-file.js';
import { readCodeFile } from './code-file.js';
import { BadFile, type FileProblem } from './problem.js';
import { readYamlFile } from './yaml-file.js';

const NOT_AGENTS = ['**/node_modules/**', '**/*.d.ts', '**/*.{test,spec}.*'];

/** The files that may define agents, in the order in which they get to claim a name. */
export async function listFiles(folder: string): Promise<string[]> {
  const files = await glob('**/*.{ts,mts,js,mjs,yaml,yml}', {
    cwd: folder,
    absolute: true,
    ignore: NOT_AGENTS,
  });
  return files.sort();
}

export type Reading = { source: string } & ({ file: AgentFile } | { problems: FileProblem[] });

export async function readAgentFile(site: Site, source: string): Promise<Reading> {
  try {
    return { source, file: await (/\.ya?ml$/.test(source) ? readYamlFile : readCodeFile)(site, source) };
  } catch (error) {
    return {
      source,
      problems:
        error instanceof BadFile ? error.problems : [{ file: source, line: 1, message: messageOf(error) }],
    };
  }
}

/** A few at a time, since each starts a process. */
export function readFiles(site: Site, sources: string[]): Promise<Reading[]> {
  const limit = pLimit(availableParallelism() * 2);
  return Promise.all(sources.map((source) => limit(() => readAgentFile(site, source))));
}
