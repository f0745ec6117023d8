import { existsSync, readFileSync } from 'node:fs';
import { Stack } from './stack.js';

/** A supervisor and a worker for one suite, and the means to run code in the `flow` agents. */
export class Flows {
  stack;
  api;
  client;
  worker;

  async start(servers, env, folder) {
    this.stack = await Stack.create(servers, env);
    this.api = await this.stack.supervisor();
    this.client = this.api.client;
    this.worker = await this.stack.worker(this.api, folder);
    await this.api.online('flow');
  }

  /** A request with a ledger and a gate of its own, which the code finds in `input`. */
  request(code, { input, ...rest } = {}) {
    const [ledger, gate] = [this.stack.gate().path, this.stack.gate()];
    const request = {
      agent: 'flow',
      input: { code, ledger, gate: gate.path, ...input },
      retry: { attempts: 1, backoff: 0 },
      ...rest,
    };
    const marks = () => (existsSync(ledger) ? readFileSync(ledger, 'utf8').trim().split('\n') : []);
    return { request, marks, open: gate.open };
  }

  async submit(code, rest) {
    const { request, ...controls } = this.request(code, rest);
    const task = await this.client.submit(request);
    return { ...task, ...controls, end: () => this.client.wait(task.id, { tenant: task.tenant }) };
  }

  async finish(code, rest) {
    const task = await this.submit(code, rest);
    return { ...task, ...(await task.end()) };
  }

  async logsOf(task) {
    return (await this.api.eventsOf(task, { follow: false })).flatMap(({ data }) => data.message ?? []);
  }
}
