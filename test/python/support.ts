import { programs } from '../support/programs.mjs';
import { Stack } from '../support/stack.js';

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
