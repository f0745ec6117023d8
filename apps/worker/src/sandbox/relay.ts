import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import type { Server } from 'node:net';
import { pipeline } from 'node:stream';

/** So that one attempt cannot use up the worker's file descriptors. */
const MAX_CONNECTIONS = 256;

function forward(supervisor: URL, request: IncomingMessage, response: ServerResponse): void {
  const { method, url = '' } = request;
  // A whole URL in place of a path, like another Host, could lead a proxy in front of the supervisor elsewhere.
  if (!url.startsWith('/')) return void response.writeHead(400).end();
  const onward = (supervisor.protocol === 'https:' ? https : http).request(supervisor, {
    method,
    path: supervisor.pathname.replace(/\/+$/, '') + url,
    headers: { ...request.headers, host: supervisor.host },
  });
  onward.on('response', (answer) => {
    response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
    pipeline(answer, response, () => undefined);
  });
  // To the agent this is a supervisor that has gone away, as it would be without the relay.
  onward.on('error', () => response.destroy());
  response.on('close', () => onward.destroy());
  request.pipe(onward);
}

/** Forwards the requests on a sandbox's listening socket to the supervisor, and nowhere else. */
export function relay(listener: Server, supervisorUrl: string): void {
  const supervisor = new URL(supervisorUrl);
  const server = http.createServer((request, response) => forward(supervisor, request, response));
  listener.maxConnections = MAX_CONNECTIONS;
  listener.on('connection', (socket) => server.emit('connection', socket.setNoDelay()));
  listener.on('error', () => undefined);
}
