import { join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { until } from './process.mjs';
import { cleanEnv, ROOT } from './stack.js';

/** `godmode mcp`, as a client starts it. */
export function overStdio({ cwd, env, args = [] }) {
  const program = [join(ROOT, 'bin/godmode.js'), 'mcp', ...args];
  return new StdioClientTransport({
    command: process.execPath,
    args: program,
    cwd,
    env: { ...cleanEnv, ...env },
  });
}

/** Makes a call, and gives it once its first report of progress has named the task. */
export async function startCall(mcp, name, given) {
  const reports = [];
  const stop = new AbortController();
  const onprogress = (report) => reports.push(report);
  const result = mcp.call(name, given, { onprogress, signal: stop.signal }).catch((error) => error);
  const { message } = await until(() => reports[0]);
  return { id: /[\da-f-]{36}/.exec(message)[0], reports, result, cancel: () => stop.abort() };
}
