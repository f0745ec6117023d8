import { delimiter, dirname, join } from 'node:path';
import { programs } from '../support/programs.mjs';
import { ROOT, Stack } from '../support/stack.js';

export const pythonStack = (env = {}, servers = []) =>
  Stack.create(servers, { GODMODE_PYTHON: programs.TEST_PYTHON, ...env });

/** Takes off the indentation that a file's text has in a test. */
export function python(parts, ...values) {
  const text = String.raw(parts, ...values).replace(/^\n/, '');
  return `${text.replace(new RegExp(`^${/^ */.exec(text)[0]}`, 'gm'), '').trimEnd()}\n`;
}

export async function logsOf(api, task) {
  const events = await api.eventsOf(task, { follow: false });
  return events.filter(({ type }) => type === 'log').map(({ data }) => data);
}

export const PYTHON_SOURCE = join(ROOT, 'sdks/python/src');

/** For a worker whose commands run `python -m godmode`. Each names PYTHONPATH, since the package is not installed. */
export const commandVariables = () => ({
  GODMODE_PYTHON: programs.TEST_PYTHON,
  GODMODE_SANDBOX_PATHS: PYTHON_SOURCE,
  PYTHONPATH: PYTHON_SOURCE,
  PATH: [dirname(programs.TEST_PYTHON || ''), process.env.PATH].join(delimiter),
});

export const commandAgent = (name, file) => ({
  name,
  command: ['python', '-m', 'godmode', file],
  sandbox: { env: ['PYTHONPATH'] },
});
