import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient } from 'godmode/client';
import { until } from './process.mjs';
import { KEY, Stack } from './stack.js';

export const PEERS = join(__dirname, 'peers');

/** A supervisor and a worker with the peers, for one suite. */
export class Peers {
  stack;
  api;
  worker;

  async start(servers, env) {
    this.stack = await Stack.create(servers, env);
    this.api = await this.stack.supervisor();
    await this.startWorker();
  }

  async startWorker() {
    this.worker = await this.stack.worker(this.api, PEERS);
    await Promise.all(['ann', 'bob', 'cat', 'watcher'].map((agent) => this.api.online(agent)));
  }

  /** A new tenant, so that one test's channels and tasks are its own. */
  tenant() {
    const tenant = randomUUID();
    const client = createClient({ url: this.api.url, key: KEY, tenant });
    const ledger = this.stack.gate().path;
    const submit = (code, { agent = 'ann', input, ...rest } = {}) =>
      client.submit({ agent, input: { ledger, code, ...input }, retry: { attempts: 1 }, ...rest });
    return {
      tenant,
      client,
      ledger,
      marks: () => (existsSync(ledger) ? readFileSync(ledger, 'utf8').trim().split('\n') : []),
      publish: (channel, data) => client.channels.publish(channel, { ledger, ...data }),
      submit,
      finish: async (...request) => client.wait((await submit(...request)).id),
      /** All the tenant's tasks, oldest first, once none is left to run. */
      settled: () =>
        until(async () => {
          const { items } = await client.list({ limit: 1000 });
          // A delivery that ended during the listing may have published, so a second one must agree.
          const again = items.every(({ finishedAt }) => finishedAt) && (await client.list({ limit: 1000 }));
          return again?.items?.length === items.length && items.reverse();
        }),
    };
  }
}
