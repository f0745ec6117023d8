import { setTimeout as sleep } from 'node:timers/promises';
import { serveLogs } from './log-server.js';
import { Pod } from './pod.js';
import { Services } from './services.js';

const NODE = 'stand-in';

const pathOf = ({ metadata }) => `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;

/**
 * Stands in for the scheduler and a kubelet. It runs each pod's containers as processes of this machine, and tells
 * the API server what a kubelet would. It isolates nothing: not users, files or the network.
 */
export class Kubelet {
  /** By name: `{ entrypoint, cmd, folder, env, uid }`, each optional. Any other image cannot be pulled. */
  images = {};
  /** Every pod that it has run, also those that are gone. */
  history = [];
  /** Each end of a container that led to a restart. */
  crashes = [];
  api;
  services;
  private pods = new Map();
  private manifests = [];
  private placed = new Map();
  private whyUnschedulable;
  private logServer;
  private stopping = new AbortController();

  constructor(
    private controlPlane,
    public folder,
  ) {
    this.api = controlPlane.api;
    this.services = new Services(this.api, () => [...this.pods.values()]);
    void this.api.follow('/api/v1/pods', this.stopping.signal, (manifests) => this.sync(manifests));
  }

  /** Tells the API server where on loopback to ask for logs. */
  async register() {
    this.logServer = await serveLogs(this.controlPlane.certificate(), (namespace) => this.podsIn(namespace));
    const status = {
      addresses: [{ type: 'InternalIP', address: '127.0.0.1' }],
      daemonEndpoints: { kubeletEndpoint: { Port: this.logServer.address().port } },
    };
    await this.api.post('/api/v1/nodes', { metadata: { name: NODE }, status });
  }

  /** The pods that exist now in a namespace, and have these labels. */
  podsIn(namespace, labels = {}) {
    return [...this.pods.values()].filter((pod) => pod.matches(namespace, labels));
  }

  /** A new pod stays unscheduled while `why(manifest)` gives a message. Call it with nothing to take them all. */
  unschedulable(why = undefined) {
    this.whyUnschedulable = why;
    this.sync(this.manifests);
  }

  kubeconfigFor(namespace, account) {
    return this.controlPlane.kubeconfigFor(namespace, account);
  }

  /** Repeats a call to the API server until it is answered. */
  async persist(call) {
    while (!this.stopping.signal.aborted) {
      try {
        return await call();
      } catch (error) {
        const isGone = [404, 409].includes(error.status) || /metadata\.uid/.test(error.message);
        if (isGone) return;
        if ([400, 422].includes(error.status)) throw error;
        await sleep(200);
      }
    }
  }

  async stop() {
    this.stopping.abort();
    this.logServer?.close().closeAllConnections();
    await Promise.all(this.history.map((pod) => pod.kill()));
    await this.services.stop();
  }

  private sync(manifests) {
    if (this.stopping.signal.aborted) return;
    this.manifests = manifests;
    for (const manifest of manifests) {
      if (manifest.spec.nodeName) this.run(manifest);
      else this.schedule(manifest);
    }
    const existing = new Set(manifests.map(({ metadata }) => metadata.uid));
    for (const [uid, pod] of this.pods) {
      if (existing.has(uid)) continue;
      this.pods.delete(uid);
      void pod.kill();
    }
  }

  private run(manifest) {
    const { uid, deletionTimestamp, deletionGracePeriodSeconds } = manifest.metadata;
    if (!this.pods.has(uid)) {
      this.pods.set(uid, new Pod(this, manifest));
      this.history.push(this.pods.get(uid));
    }
    const pod = this.pods.get(uid);
    if (deletionTimestamp) pod.termination ??= pod.terminate(deletionGracePeriodSeconds);
  }

  private schedule(manifest) {
    const { uid, name } = manifest.metadata;
    const message = this.whyUnschedulable?.(manifest) || '';
    if (this.placed.get(uid) === message) return;
    this.placed.set(uid, message);

    if (message) {
      const conditions = [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message }];
      void this.persist(() => this.api.patch(`${pathOf(manifest)}/status`, { status: { conditions } }));
    } else {
      const binding = { metadata: { name }, target: { kind: 'Node', name: NODE } };
      void this.persist(() => this.api.post(`${pathOf(manifest)}/binding`, binding));
    }
  }
}
