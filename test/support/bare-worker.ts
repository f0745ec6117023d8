import { randomUUID } from 'node:crypto';
import { on } from 'node:events';
import { PROTOCOL_VERSION, WORKER_SOCKET_PATH } from '#protocol';
import { connect } from './sockets.js';
import { KEY } from './stack.js';

export function helloOf(agents, rest = {}) {
  return {
    type: 'hello',
    protocol: PROTOCOL_VERSION,
    worker: { id: randomUUID(), name: 'bare', pid: 1 },
    attempts: [],
    manifests: agents.map((name) => ({ name })),
    conditions: agents.map((name) => ({ name, health: 'healthy', detail: null, restarts: 0, meanMs: null })),
    draining: false,
    ...rest,
  };
}

/** A worker's socket with no worker behind it, so that a test says every frame. `next` gives nothing once it closes. */
export async function bareWorker({ url }, hello, key = KEY) {
  const { socket } = await connect(url + WORKER_SOCKET_PATH, key);
  const messages = on(socket, 'message', { close: ['close'] });
  const closed = new Promise((resolve) =>
    socket.on('close', (code, reason) => resolve([code, String(reason)])),
  );
  const unread = [];
  const send = (...frames) => socket.send(JSON.stringify(frames));

  async function next(isWanted) {
    for (;;) {
      const index = unread.findIndex(isWanted);
      if (index !== -1) return unread.splice(index, 1)[0];
      const { value, done } = await messages.next();
      if (done) return undefined;
      unread.push(...JSON.parse(value[0]));
    }
  }
  send(hello);
  const isWelcome = Boolean(await next(({ type }) => type === 'welcome'));
  return { socket, send, next, closed, isWelcome };
}
