import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A TCP load balancer. It sends each new connection to the first of `targets` that accepts it. */
export class Balancer {
  /** While set, what the supervisors send is thrown away. */
  deaf = false;
  url = '';
  private sockets = new Set();
  private server = createServer((client) => this.forward(this.track(client), 0));

  constructor(public targets) {}

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  cut() {
    for (const socket of this.sockets) socket.destroy();
  }

  stop() {
    this.server.close();
    this.cut();
  }

  private track(socket) {
    this.sockets.add(socket);
    return socket.on('error', () => {}).on('close', () => this.sockets.delete(socket));
  }

  private forward(client, index) {
    if (index >= this.targets.length) return client.destroy();
    const upstream = this.track(connect(this.targets[index].port, '127.0.0.1'));
    const tryNext = () => this.forward(client, index + 1);
    upstream.once('error', tryNext).once('connect', () => {
      upstream.off('error', tryNext);
      client.pipe(upstream);
      upstream.on('data', (data) => this.deaf || client.write(data));
      upstream.on('close', () => client.end());
      client.on('close', () => upstream.destroy());
    });
  }
}
