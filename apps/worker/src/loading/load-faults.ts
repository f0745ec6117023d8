// What a worker tells the supervisor of its files' faults, so that a task can say why it has no worker.
import { readFile, stat } from 'node:fs/promises';
import { parse } from 'node:path';
import { LIMITS, nameSchema } from '#protocol';
import { LOAD_FAULT_LIMITS, type LoadFault } from '#protocol/load-faults';
import type { Settings } from '#settings';
import { outgoing } from '#telemetry';
import { shorten } from '#util/text';
import { type FileProblem, locationOf } from './problem.js';

const NAME_IN_CODE = /\bname["']?\s*:\s*["'`]([\w.-]+)["'`]/g;
const NAME_IN_YAML = /^(?:-\s+|\s\s)?(?:\{\s*)?name:\s*["']?([\w.-]+)/gm;
/** The name that `@agent` is given, or else its handler's. */
const NAME_IN_PYTHON = /@[\w.]*agent\b[^@]{0,2000}?\b(?:name\s*=\s*["']|def\s+)([\w.-]+)/g;
/** A shorter value is no key, and may be any word. */
const MIN_SECRET_CHARS = 8;

/** A file that does not load declares nothing, so its agents are found by searching its text, or else by its name. */
async function agentsNamedIn(source: string): Promise<string[]> {
  const text = await stat(source)
    .then(({ size }) => (size <= LIMITS.yamlBytes ? readFile(source, 'utf8') : ''))
    .catch(() => '');
  const { name, ext } = parse(source);
  const pattern = /ya?ml/i.test(ext) ? NAME_IN_YAML : /py/i.test(ext) ? NAME_IN_PYTHON : NAME_IN_CODE;
  const names = [...text.matchAll(pattern)].map(([, found = '']) => found);
  return names.length > 0 ? names : [name];
}

/** An error that is thrown while loading often quotes a setting, and tenants may read this one. */
function withoutVariables(text: string, { agentEnv }: Settings): string {
  return Object.entries(agentEnv)
    .flatMap(([name, value = '']) => (value.length >= MIN_SECRET_CHARS ? [{ name, value }] : []))
    .sort((one, other) => other.value.length - one.value.length)
    .reduce((rest, { name, value }) => rest.replaceAll(value, () => `$${name}`), text);
}

export async function loadFaultsOf(
  problems: (FileProblem & { source: string })[],
  settings: Settings,
): Promise<LoadFault[]> {
  const faults: LoadFault[] = [];
  for (const problem of problems.slice(0, LOAD_FAULT_LIMITS.faults)) {
    const names = problem.agent === undefined ? await agentsNamedIn(problem.source) : [problem.agent];
    const text = `${locationOf(problem)}: ${outgoing.redactor.text(withoutVariables(problem.message, settings))}`;
    faults.push({
      message: shorten(text, LOAD_FAULT_LIMITS.chars).replaceAll('\0', '').toWellFormed(),
      agents: [...new Set(names)]
        .filter((name) => nameSchema.safeParse(name).success)
        .slice(0, LOAD_FAULT_LIMITS.agents),
    });
  }
  return faults;
}
