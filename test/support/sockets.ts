import { WebSocket } from 'ws';

/** Gives the open socket, or the status that refused it. */
export function connect(url, key, headers = {}) {
  const socket = new WebSocket(url, {
    headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
  });
  return new Promise((resolve, reject) => {
    socket.on('open', () => resolve({ status: 101, socket }));
    socket.on('unexpected-response', (request, { statusCode }) => {
      resolve({ status: statusCode });
      request.destroy();
    });
    socket.on('error', reject);
  });
}

export async function upgradeStatus(url, key, headers) {
  const { status, socket } = await connect(url, key, headers);
  socket?.terminate();
  return status;
}
