import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../process.mjs';
import { configure, Holdup } from './container-config.js';
import { Container } from './container.js';

const RETRY_MS = 300;
const condition = (type, isTrue, more = {}) => ({ type, status: isTrue ? 'True' : 'False', ...more });

/** A pod that the kubelet has taken on: it runs the containers and reports their status. */
export class Pod {
  /** The latest run of each container, by name. */
  containers = new Map();
  isStopping = false;
  /** Set once it is being deleted. */
  termination;
  /** Resolves once nothing of it runs, or will. */
  ended;
  private ports = new Map();
  private states = new Map();
  private restarts = new Map();
  private phase = 'Pending';
  private startTime = new Date().toISOString();
  private readiness;
  private eviction;
  private reports = Promise.resolve();

  constructor(
    private node,
    public manifest,
  ) {
    this.ended = this.run();
  }

  get name() {
    return this.manifest.metadata.name;
  }

  get isReady() {
    return this.manifest.spec.containers.every(({ name }) => this.containers.get(name)?.isReady);
  }

  get isServing() {
    return this.isReady && !this.isStopping;
  }

  /** The process of its first container, once that has started. */
  get process() {
    return this.containers.get(this.manifest.spec.containers[0].name)?.process;
  }

  matches(namespace, labels) {
    const { metadata } = this.manifest;
    const hasLabels = Object.entries(labels).every(([name, value]) => metadata.labels?.[name] === value);
    return metadata.namespace === namespace && hasLabels;
  }

  /** Where on loopback it listens for a port that it declares, by number or name. */
  hostPort(port) {
    const named = this.declaredPorts().find(({ name }) => name === port);
    return this.ports.get(String(named?.containerPort ?? port));
  }

  /** For a pod that is being deleted: stops it in its grace period, and then lets the API server forget it. */
  async terminate(graceSeconds) {
    this.isStopping = true;
    await Promise.all([...this.containers.values()].map((container) => container.stop(graceSeconds)));
    await this.ended;
    const options = { gracePeriodSeconds: 0, preconditions: { uid: this.manifest.metadata.uid } };
    await this.node.persist(() => this.node.api.delete(this.path(), options));
  }

  kill() {
    this.isStopping = true;
    for (const container of this.containers.values()) container.kill();
    return this.ended;
  }

  /** As a kubelet does when its node runs short. */
  evict(message = 'The node was low on resource: memory.') {
    this.eviction = message;
    return this.kill();
  }

  report() {
    const body = () => ({ metadata: { uid: this.manifest.metadata.uid }, status: this.status() });
    const send = () => this.node.persist(() => this.node.api.patch(`${this.path()}/status`, body()));
    return (this.reports = this.reports.then(send));
  }

  private path() {
    return `/api/v1/namespaces/${this.manifest.metadata.namespace}/pods/${this.name}`;
  }

  private declaredPorts() {
    return this.manifest.spec.containers.flatMap((container) => container.ports ?? []);
  }

  private async run() {
    const { initContainers = [], containers } = this.manifest.spec;
    for (const { containerPort } of this.declaredPorts())
      this.ports.set(String(containerPort), await freePort());

    let succeeded = true;
    for (const spec of initContainers) succeeded &&= await this.keepRunning(spec, true);
    if (succeeded) {
      const results = await Promise.all(containers.map((spec) => this.keepRunning(spec, false)));
      succeeded = results.every(Boolean);
    }
    this.phase = succeeded && !this.eviction ? 'Succeeded' : 'Failed';
    await this.report();
  }

  /** Runs a container as often as the restart policy says, and gives whether its last run succeeded. */
  private async keepRunning(spec, isInit) {
    const { restartPolicy } = this.manifest.spec;
    for (;;) {
      const container = await this.start(spec);
      if (!container) return false;
      if (!isInit) this.phase = 'Running';
      this.setState(spec, { running: { startedAt: container.startedAt } });
      const terminated = await container.ended;
      this.states.set(spec.name, { terminated });

      const succeeded = terminated.exitCode === 0;
      const isDone = succeeded && (isInit || restartPolicy === 'OnFailure');
      if (isDone || restartPolicy === 'Never' || this.isStopping) return succeeded;
      const { stdout, stderr } = container.process;
      this.node.crashes.push({ pod: this.name, container: spec.name, ...terminated, log: stdout + stderr });
      this.restarts.set(spec.name, (this.restarts.get(spec.name) ?? 0) + 1);
      this.setState(spec, { waiting: { reason: 'CrashLoopBackOff' } });
      await sleep(1000);
    }
  }

  /** Waits until the container can start. Gives nothing if the pod is stopped first. */
  private async start(spec) {
    for (let tries = 0; !this.isStopping; tries++) {
      try {
        const config = await configure(this.node, this.manifest, spec, this.pull(spec, tries), this.ports);
        if (this.isStopping) return undefined;
        const container = new Container(spec, config, this);
        this.containers.set(spec.name, container);
        return container;
      } catch (error) {
        this.setState(spec, {
          waiting: { reason: error.reason ?? 'ContainerCreating', message: error.message },
        });
        await sleep(RETRY_MS);
      }
    }
  }

  private pull({ image }, tries) {
    if (this.node.images[image]) return this.node.images[image];
    if (tries > 0) throw new Holdup('ImagePullBackOff', `Back-off pulling image "${image}"`);
    throw new Holdup('ErrImagePull', `failed to pull and unpack image "${image}": not found`);
  }

  private setState({ name }, state) {
    if (JSON.stringify(state) === JSON.stringify(this.states.get(name))) return;
    this.states.set(name, state);
    void this.report();
  }

  private status() {
    const statusOf = ({ name, image }) => ({
      name,
      image,
      imageID: '',
      ready: this.containers.get(name)?.isReady ?? false,
      restartCount: this.restarts.get(name) ?? 0,
      state: this.states.get(name) ?? { waiting: { reason: 'ContainerCreating' } },
    });
    const { initContainers, containers } = this.manifest.spec;
    // A Deployment's minReadySeconds counts from that time.
    if (this.readiness?.isReady !== this.isReady) {
      this.readiness = { isReady: this.isReady, lastTransitionTime: new Date().toISOString() };
    }
    const { isReady, lastTransitionTime } = this.readiness;
    const status = {
      phase: this.phase,
      startTime: this.startTime,
      conditions: ['Ready', 'ContainersReady'].map((type) =>
        condition(type, isReady, { lastTransitionTime }),
      ),
      initContainerStatuses: initContainers?.map(statusOf),
      containerStatuses: containers.map(statusOf),
    };
    if (!this.eviction) return status;
    const message = this.eviction;
    status.conditions.push(condition('DisruptionTarget', true, { reason: 'TerminationByKubelet', message }));
    return { ...status, reason: 'Evicted', message };
  }
}
