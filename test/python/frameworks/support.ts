import { existsSync, readFileSync } from 'node:fs';
import { until } from '../../support/process.mjs';
import { blocksOf } from '../../support/snippets.js';
import { python } from '../support.js';

/** Keeps the frameworks from calling their makers. */
export const OFFLINE = {
  LANGSMITH_TRACING: 'false',
  LANGCHAIN_TRACING_V2: 'false',
  PYDANTIC_AI_NO_BANNER: '1',
  PYDANTIC_AI_NO_VERSION_CHECK: '1',
};

export const turnOf = ({ messages }) => messages.filter(({ role }) => role === 'assistant').length + 1;

export const linesOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8').trim().split('\n') : []);

/** The model makes each turn's calls, written as "NAME USD", and then repeats the results. */
export const script = (turns) => (request) => {
  if (request.prompt === 'Inside') return 'From inside';
  const calls = turns[turnOf(request) - 1];
  if (!calls)
    return request.messages.flatMap(({ role, content }) => (role === 'tool' ? content : [])).join(' | ');
  const toolCalls = calls
    .map((text) => text.split(' '))
    .map(([name, usd = 0]) => ({ name, arguments: { usd: Number(usd) } }));
  return { text: 'On it. ', toolCalls };
};

/** Waits until the task has parked. */
export async function approvalsOf(api, { id }) {
  const task = await until(async () => {
    const task = await api.client.get(id);
    return !['queued', 'running'].includes(task.state) && task;
  });
  expect(task).toMatchObject({ state: 'waiting', error: null });
  return (await api.client.approvals()).items.filter(({ taskId }) => taskId === id);
}

export const EXAMPLES = blocksOf('docs/python-frameworks.md', ['python']);

/** The module that the examples take for granted. */
export const shopWith = (ledger) => python`
  def refund(order, usd, key):
      with open(${JSON.stringify(ledger)}, "a") as file:
          print(order, usd, key, file=file)
      return f"Refunded {usd}"`;
