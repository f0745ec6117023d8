import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { glob } from 'tinyglobby';
import { messageOf } from '#util/text';
import type { WorkerContext } from '../worker-context.js';
import type { AgentFile } from './agent-file.js';
import { readCodeFile } from './code-file.js';
import { AgentFileError, type FileProblem } from './problem.js';
import { PYTHON_TESTS, readPythonFile } from './python-file.js';
import { readYamlFile } from './yaml-file.js';

const NOT_AGENTS = [
  '**/node_modules/**',
  '**/site-packages/**',
  ...PYTHON_TESTS,
  '**/*.d.{ts,mts,cts}',
  '**/*.{test,spec}.*',
];

/** The files that may define agents. If two define the same name, the earlier wins. */
export async function listFiles(folder: string): Promise<string[]> {
  const files = await glob('**/*.{ts,mts,cts,js,mjs,cjs,py,yaml,yml}', {
    caseSensitiveMatch: false,
    cwd: folder,
    absolute: true,
    ignore: NOT_AGENTS,
  });
  return files.sort();
}

export type ReadResult = { source: string } & (
  { file: AgentFile } | { problems: FileProblem[]; inputs: string[] }
);

function readerOf(source: string) {
  if (/\.ya?ml$/i.test(source)) return readYamlFile;
  return /\.py$/i.test(source) ? readPythonFile : readCodeFile;
}

export async function readAgentFile(context: WorkerContext, source: string): Promise<ReadResult> {
  try {
    return { source, file: await readerOf(source)(context, source) };
  } catch (error) {
    if (error instanceof AgentFileError) return { source, problems: error.problems, inputs: error.inputs };
    return { source, problems: [{ file: source, line: 1, message: messageOf(error) }], inputs: [] };
  }
}

/** A few at a time, since each starts a process. */
export function readFiles(context: WorkerContext, sources: string[]): Promise<ReadResult[]> {
  const limit = pLimit(availableParallelism() * 2);
  return Promise.all(sources.map((source) => limit(() => readAgentFile(context, source))));
}
