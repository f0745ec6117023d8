import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { request } from 'node:https';
import { join } from 'node:path';
import { parse } from 'yaml';

/** Stands before the real API server, so that a test can make that server find a watch too old. */
export class ApiProxy {
  kubeconfig;
  /** How often the API server has said that a resource version has expired. */
  expiries = 0;
  private upstream;
  private readonly server = createServer((incoming, outgoing) => this.forward(incoming, outgoing));
  /** For each open watch, the means to end it in good order. */
  private readonly watches = new Set();
  private toExpire = 0;
  private gap = Promise.resolve();

  static async start({ env, stack }) {
    const proxy = new ApiProxy();
    await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
    const config = parse(readFileSync(env.KUBECONFIG, 'utf8'));
    const [{ cluster }] = config.clusters;
    const ca = cluster['certificate-authority']
      ? readFileSync(cluster['certificate-authority'])
      : atob(cluster['certificate-authority-data']);
    proxy.upstream = { url: cluster.server, ca };
    // The client takes plain HTTP only with this flag.
    config.clusters[0].cluster = {
      server: `http://127.0.0.1:${proxy.server.address().port}`,
      'insecure-skip-tls-verify': true,
    };
    proxy.kubeconfig = join(stack.folder, 'proxied-kubeconfig');
    writeFileSync(proxy.kubeconfig, JSON.stringify(config));
    return proxy;
  }

  /** Ends every watch, and holds back their successors until `meanwhile` is done. They then ask for version 1. */
  expireWatches(meanwhile) {
    this.toExpire = this.watches.size;
    for (const end of this.watches) end();
    return (this.gap = meanwhile());
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  private async forward(incoming, outgoing) {
    const url = new URL(incoming.url, this.upstream.url);
    const isWatch = url.searchParams.has('watch');
    if (isWatch && this.toExpire > 0) {
      this.toExpire--;
      url.searchParams.set('resourceVersion', '1');
      await this.gap;
    }
    const { method, headers } = incoming;
    const sent = request(
      url,
      { method, headers: { ...headers, host: url.host }, ca: this.upstream.ca },
      (answer) => {
        outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders();
        answer.on('error', () => {}).pipe(outgoing);
        if (!isWatch) return;
        answer.on('data', (chunk) => (this.expiries += Number(chunk.includes('"reason":"Expired"'))));
        const end = () => answer.unpipe(outgoing) && outgoing.end();
        this.watches.add(end);
        outgoing.on('close', () => this.watches.delete(end));
      },
    );
    outgoing.on('close', () => sent.destroy());
    incoming.pipe(sent.on('error', () => outgoing.destroy()));
  }
}
