import { Balancer } from '../balancer.js';

/** Stands in for DNS and kube-proxy: each port of a Service is a balancer on loopback over its ready pods. */
export class Services {
  private balancers = new Map();

  constructor(
    private api,
    private pods,
  ) {}

  /** The balancer for one port of a Service, by default its first. */
  async at(namespace, name, port = undefined) {
    const service = await this.api.get(`/api/v1/namespaces/${namespace}/services/${name}`);
    const servicePort = service.spec.ports.find((each) => each.port === (port ?? each.port));
    return this.balancerFor(service, servicePort);
  }

  /** Gives a function that turns each `service:port` in a text into its address on loopback. */
  async resolver(namespace) {
    const addresses = new Map();
    for (const service of await this.api.list('/api/v1/services')) {
      const { name, namespace: home } = service.metadata;
      if (!service.spec.selector) continue;
      const hosts = ['', '.svc', '.svc.cluster.local'].map((suffix) => `${name}.${home}${suffix}`);
      if (home === namespace) hosts.push(name);
      for (const port of service.spec.ports) {
        const { host } = new URL((await this.balancerFor(service, port)).url);
        for (const each of hosts) addresses.set(`${each}:${port.port}`, host);
      }
    }
    return (text) => text.replace(/[a-z][a-z\d.-]*:\d+/g, (address) => addresses.get(address) ?? address);
  }

  /** The variables that a kubelet sets for each Service of a namespace, unless the pod declines them. */
  async links(namespace) {
    const services = await this.api.list(`/api/v1/namespaces/${namespace}/services`);
    const links = {};
    for (const service of services.filter(({ spec }) => spec.selector)) {
      const { host } = new URL((await this.balancerFor(service, service.spec.ports[0])).url);
      links[`${service.metadata.name.toUpperCase().replaceAll('-', '_')}_PORT`] = `tcp://${host}`;
    }
    return links;
  }

  async stop() {
    for (const balancer of this.balancers.values()) (await balancer).stop();
  }

  private balancerFor({ metadata, spec }, { port, targetPort }) {
    const key = `${metadata.uid}:${port}`;
    if (!this.balancers.has(key)) {
      const targets = () =>
        this.pods()
          .filter((pod) => pod.isServing && pod.matches(metadata.namespace, spec.selector))
          .map((pod) => ({ port: pod.hostPort(targetPort) }));
      const balancer = Object.defineProperty(new Balancer([]), 'targets', { get: targets });
      this.balancers.set(key, balancer.start());
    }
    return this.balancers.get(key);
  }
}
