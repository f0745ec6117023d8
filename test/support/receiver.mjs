import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { until } from './process.mjs';

/** A server on loopback that webhooks are sent to. `answer` may be replaced at any time. */
export class Receiver {
  requests = [];
  connections = 0;

  static async start(answer = (response) => response.end(), tls = undefined) {
    const receiver = new Receiver();
    receiver.answer = answer;
    receiver.server = tls ? https.createServer(tls) : http.createServer();
    receiver.server.on('request', async (request, response) => {
      const body = await text(request).catch(() => undefined);
      if (body === undefined) return;
      receiver.requests.push({ path: request.url, headers: request.headers, body, at: performance.now() });
      receiver.answer(response);
    });
    receiver.server.on('connection', () => receiver.connections++);
    await once(receiver.server.listen(0, '127.0.0.1'), 'listening');
    receiver.port = receiver.server.address().port;
    receiver.url = `${tls ? 'https' : 'http'}://127.0.0.1:${receiver.port}/hook`;
    return receiver;
  }

  /** Waits for this many requests, and gives the events of all, as the reference library verifies them. */
  async events(secret, count = 1) {
    await until(() => this.requests.length >= count);
    return this.requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
  }

  stop() {
    this.server.close().closeAllConnections();
  }
}

export const answerWith = (status, headers) => (response) => response.writeHead(status, headers).end();
export const hang = () => {};
