import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { until } from './process.mjs';

/** It hands its token to the test, which plays the program and then gives it its exit code. */
const PROGRAM = `
  const { desk, isStubborn } = JSON.parse(require('fs').readFileSync(0));
  if (isStubborn) process.on('SIGTERM', () => undefined);
  fetch(desk + process.env.GODMODE_TASK_ID, { method: 'POST', body: process.env.GODMODE_KEY })
    .then((response) => response.json())
    .then(process.exit);`;

/** Where the attempts of a `command` agent leave their tokens. Its tasks take `input`. */
export async function openDesk() {
  const tokens = new Map();
  const server = createServer(async (request, response) => {
    const key = await text(request);
    const exited = once(response, 'close');
    tokens.set(request.url.slice(1), { key, exited, exit: (code) => response.end(String(code)) });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    command: [process.execPath, '-e', PROGRAM],
    input: { desk: `http://127.0.0.1:${server.address().port}/` },
    /** The next attempt of the task. */
    async next({ id }) {
      const attempt = await until(() => tokens.get(id));
      tokens.delete(id);
      return attempt;
    },
    close: () => server.close().closeAllConnections(),
  };
}
