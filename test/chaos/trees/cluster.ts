import { setTimeout as sleep } from 'node:timers/promises';

async function freeze(process, ms) {
  process.signal('SIGSTOP');
  await sleep(ms);
  process.signal('SIGCONT');
}

async function restart(server, ms) {
  await server.stop();
  await sleep(ms);
  await server.start();
}

/** Two supervisors and two workers, and the faults that can befall them. */
export class Cluster {
  supervisors;
  workers;
  /** Each prefers another supervisor, so that both have a worker and clients. */
  balancers;
  private folder;

  constructor(private readonly stack) {}

  async start({ folder, agent }) {
    this.folder = folder;
    const { stack } = this;
    this.supervisors = await Promise.all([stack.supervisor(), stack.supervisor()]);
    const orders = [[...this.supervisors], this.supervisors.toReversed()];
    this.balancers = await Promise.all(orders.map((order) => stack.balancer(order)));
    this.workers = await Promise.all(this.balancers.map((balancer) => stack.worker(balancer, folder)));
    await this.balancers[0].online(agent, 2);
  }

  /** Resolves once what it broke is back. */
  async suffer({ kind, target, lastsMs }) {
    this.assertAlive(kind, target);
    switch (kind) {
      case 'kill supervisor':
        return this.replaceSupervisor(target, lastsMs);
      case 'kill worker':
        return this.replaceWorker(target, lastsMs);
      case 'freeze supervisor':
        return freeze(this.supervisors[target].process, lastsMs);
      case 'freeze worker':
        return freeze(this.workers[target], lastsMs);
      case 'restart Postgres':
        return restart(this.stack.postgres, lastsMs);
      case 'restart Redis':
        return restart(this.stack.redis, lastsMs);
      case 'flush Redis':
        return this.stack.redis.command('FLUSHALL');
      default:
        throw new Error(`There is no fault "${kind}".`);
    }
  }

  /** What the processes wrote that are no longer running. */
  get lastWords() {
    return this.processes.filter(({ isRunning }) => !isRunning).map(({ stderr }) => stderr.slice(-2000));
  }

  get logs() {
    return this.processes.map(({ logs }) => logs);
  }

  private get processes() {
    return [...this.supervisors.map(({ process }) => process), ...this.workers];
  }

  // A restart would hide that a process had died of an earlier fault.
  private assertAlive(kind, target) {
    const victim = kind.endsWith('worker') ? this.workers[target] : this.supervisors[target].process;
    if (!victim.isRunning) throw new Error(`A process died by itself:\n${victim.stderr.slice(-2000)}`);
  }

  private async replaceSupervisor(index, downMs) {
    const { process, port } = this.supervisors[index];
    await process.stop('SIGKILL');
    await sleep(downMs);
    this.supervisors[index] = await this.stack.supervisor({ port });
  }

  private async replaceWorker(index, downMs) {
    await this.workers[index].stop('SIGKILL');
    await sleep(downMs);
    this.workers[index] = await this.stack.worker(this.balancers[index], this.folder);
  }
}
