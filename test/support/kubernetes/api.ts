import { once } from 'node:events';
import { Agent, request } from 'node:https';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

/** The Kubernetes API by plain HTTP, so that tests do not depend on the client that they test. */
export class Api {
  private agent;

  constructor(
    public url,
    private token,
    ca,
  ) {
    this.agent = new Agent({ ca, keepAlive: true });
  }

  get = (path) => this.call('GET', path);
  list = async (path) => (await this.get(path)).items;
  post = (path, body) => this.call('POST', path, body);
  patch = (path, body) => this.call('PATCH', path, body);
  delete = (path, options = { propagationPolicy: 'Background' }) => this.call('DELETE', path, options);

  /** Undefined if there is no such thing. */
  find(path) {
    return this.get(path).catch((error) => (error.status === 404 ? undefined : Promise.reject(error)));
  }

  /** Calls `onChange` with everything at `path`, now and after each change, until `signal` aborts. */
  async follow(path, signal, onChange) {
    while (!signal.aborted) {
      try {
        const { items, metadata } = await this.get(path);
        const known = new Map(items.map((item) => [item.metadata.uid, item]));
        onChange([...known.values()]);
        const watch = `${path}?watch=true&resourceVersion=${metadata.resourceVersion}`;
        const response = await this.open('GET', watch, undefined, signal);
        for await (const line of createInterface({ input: response })) {
          const { type, object } = JSON.parse(line);
          if (type === 'ERROR') break;
          if (type === 'DELETED') known.delete(object.metadata.uid);
          else known.set(object.metadata.uid, object);
          onChange([...known.values()]);
        }
      } catch {
        // A test may have stopped the API server.
        await sleep(200);
      }
    }
  }

  close() {
    this.agent.destroy();
  }

  private async call(method, path, body) {
    const response = await this.open(method, path, body);
    const answer = await text(response);
    if (response.statusCode >= 400) {
      throw Object.assign(new Error(`${method} ${path}: ${answer}`), { status: response.statusCode });
    }
    return response.headers['content-type']?.includes('json') ? JSON.parse(answer) : answer;
  }

  private async open(method, path, body, signal = undefined) {
    const payload = body ? JSON.stringify(body) : '';
    const headers = {
      authorization: `Bearer ${this.token}`,
      'content-type': method === 'PATCH' ? 'application/strategic-merge-patch+json' : 'application/json',
      'content-length': Buffer.byteLength(payload),
    };
    const sent = request(this.url + path, { method, headers, agent: this.agent, signal });
    const [response] = await once(sent.on('error', () => {}).end(payload), 'response');
    return response;
  }
}
