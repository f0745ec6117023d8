import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { until } from '../process.mjs';
import { godmodeArgs } from '../command.js';
import { ROOT } from '../stack.js';
import { ControlPlane } from './control-plane.js';
import { Kubelet } from './kubelet.js';

/** What a suite that starts a cluster gives to `describeWith`. */
export const CLUSTER_PROGRAMS = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'procfs'];

/** A real control plane on loopback, with a stand-in for its one node. */
export class Cluster {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'godmode-cluster-')));
  controlPlane = new ControlPlane(this.subfolder('control-plane'));
  kubelet;
  private godmodeArgs;

  static async create() {
    const cluster = new Cluster();
    cluster.godmodeArgs = await godmodeArgs();
    // Postgres runs as another user, and has to reach its volume.
    chmodSync(cluster.folder, 0o755);
    symlinkSync(join(ROOT, 'bin/godmode.js'), join(cluster.subfolder('bin'), 'godmode'));
    try {
      await cluster.controlPlane.start();
    } catch (error) {
      await cluster.stop();
      throw error;
    }
    cluster.kubelet = new Kubelet(cluster.controlPlane, cluster.subfolder('node'));
    await cluster.kubelet.register();
    return cluster;
  }

  get api() {
    return this.controlPlane.api;
  }

  /** Makes a namespace that enforces the restricted Pod Security profile. */
  async namespace(name) {
    const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
    await this.api.post('/api/v1/namespaces', { metadata: { name, labels } });
    await until(() => this.api.get(`/api/v1/namespaces/${name}/serviceaccounts/default`));
    return name;
  }

  /** An image built on the Dockerfile's, with `folder` as its working directory. */
  godmodeImage(folder, env = {}) {
    const PATH = [join(this.folder, 'bin'), dirname(process.execPath), process.env.PATH].join(delimiter);
    const entrypoint = [process.execPath, ...this.godmodeArgs];
    return { entrypoint, cmd: ['serve'], folder, env: { PATH, ...env } };
  }

  subfolder(name) {
    const path = join(this.folder, name);
    mkdirSync(path, { recursive: true });
    return path;
  }

  async stop() {
    await this.kubelet?.stop();
    await this.controlPlane.stop();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
