import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { Process } from '../process.mjs';
import { programs } from '../programs.mjs';
import { apiAt, ROOT } from '../stack.js';

export const CHART = join(ROOT, 'helm/godmode');

/** Runs Helm with a home of its own, so that it knows of no cluster but the one that it is given. */
async function helm(args, values, kubeconfig = undefined) {
  const home = mkdtempSync(join(tmpdir(), 'godmode-helm-'));
  const valuesFile = join(home, `${randomUUID()}.json`);
  writeFileSync(valuesFile, JSON.stringify(values ?? {}));
  const env = { HOME: home, KUBECONFIG: kubeconfig };
  const valuesArgs = values ? ['--values', valuesFile] : [];
  const { code, stdout, stderr } = await new Process(programs.helm, [...args, ...valuesArgs], {
    env,
  }).result();
  rmSync(home, { recursive: true });
  if (code !== 0) throw new Error(stderr);
  return stdout;
}

/** What the chart renders for some values, with no cluster. */
export async function render(values, { release = 'godmode', namespace = 'fleet' } = {}) {
  const text = await helm(['template', release, CHART, `--namespace=${namespace}`], values);
  const all = parseAllDocuments(text)
    .map((document) => {
      // Helm passes a repeated key, which stricter tools refuse.
      if (document.errors[0]) throw document.errors[0];
      return document.toJS();
    })
    .filter(Boolean);
  const ofKind = (kind) => all.filter((object) => object.kind === kind);
  return { all, ofKind, find: (kind, name) => ofKind(kind).find(({ metadata }) => metadata.name === name) };
}

/** Applies only the chart's service accounts and their rights, and gives the path of the supervisor's kubeconfig. */
export async function applyRbac(cluster, namespace) {
  const { ofKind } = await render({ trial: { enabled: true } }, { namespace });
  const rbac = '/apis/rbac.authorization.k8s.io/v1';
  for (const [kind, group] of Object.entries({ ServiceAccount: '/api/v1', Role: rbac, RoleBinding: rbac })) {
    const path = `${group}/namespaces/${namespace}/${kind.toLowerCase()}s`;
    for (const object of ofKind(kind)) await cluster.api.post(path, object);
  }
  return cluster.controlPlane.kubeconfigFor(namespace, 'godmode-supervisor');
}

/** The release `godmode` in one namespace of a cluster. */
export class Release {
  constructor(
    private cluster,
    public namespace,
  ) {}

  install = (values, ...flags) => this.helm(['install', 'godmode', CHART, ...flags], values);
  upgrade = (values, ...flags) => this.helm(['upgrade', 'godmode', CHART, ...flags], values);
  test = () => this.helm(['test', 'godmode']);
  uninstall = () => this.helm(['uninstall', 'godmode']);

  /** Its pods that exist now. */
  pods(component) {
    return this.cluster.kubelet.podsIn(this.namespace, { 'app.kubernetes.io/component': component });
  }

  async secret(name) {
    const { data } = await this.cluster.api.get(`/api/v1/namespaces/${this.namespace}/secrets/${name}`);
    return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, atob(value)]));
  }

  /** The supervisors' API, through their Service. */
  async api(key) {
    return apiAt((await this.cluster.kubelet.services.at(this.namespace, 'godmode')).url, key);
  }

  private async helm(args, values = undefined) {
    const { controlPlane, kubelet } = this.cluster;
    try {
      return await helm(
        [...args, `--namespace=${this.namespace}`, '--timeout=200s'],
        values,
        controlPlane.kubeconfig,
      );
    } catch (error) {
      const logs = kubelet.history.map(({ name, containers }) => {
        const ends = [...containers.values()].map(({ process }) =>
          (process.stdout + process.stderr).slice(-600),
        );
        return `${name}:\n${ends.join('')}`;
      });
      const crashes = kubelet.crashes.slice(-3).map(({ pod, log }) => `${pod} crashed:\n${log.slice(-600)}`);
      throw new Error([error.message, ...logs, ...crashes].join('\n'), { cause: error });
    }
  }
}
