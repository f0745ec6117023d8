import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { freePort, Process, until } from '../process.mjs';
import { programs } from '../programs.mjs';
import { Api } from './api.js';

// None of these dials anything but the API server. With no Node, that dials only etcd and a test's own webhook.
const CONTROLLERS = [
  'deployment',
  'replicaset',
  'statefulset',
  'job',
  'ttl-after-finished',
  'disruption',
  'garbagecollector',
  'resourcequota',
  'serviceaccount',
];

const WEBHOOKS = '/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations';

const flags = (options) => Object.entries(options).map(([name, value]) => `--${name}=${value}`);

/** etcd, the API server with RBAC and the controller manager, all on 127.0.0.1. */
export class ControlPlane {
  /** The API as the cluster's administrator. */
  api;
  /** The path of the administrator's kubeconfig. */
  kubeconfig;
  private token = randomUUID();
  private port;
  private etcdUrl;
  private etcd;
  private apiServer;
  private controllers;

  constructor(private folder) {}

  async start() {
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    writeFileSync(this.path('accounts.key'), privateKey.export({ type: 'sec1', format: 'pem' }));
    writeFileSync(this.path('tokens.csv'), `${this.token},admin,admin,system:masters\n`);
    this.port = await freePort();
    await this.startEtcd();
    await this.startApiServer();
  }

  /** As a crash would. What etcd holds is kept, and pods go on running. */
  async stopApiServer() {
    await this.apiServer?.stop('SIGKILL');
    await this.controllers?.stop('SIGKILL');
  }

  async startApiServer() {
    this.apiServer = this.run('kube-apiserver', {
      'etcd-servers': this.etcdUrl,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': this.port,
      'cert-dir': this.folder,
      'token-auth-file': this.path('tokens.csv'),
      'authorization-mode': 'RBAC',
      // As on OpenShift, naming an owner needs permissions of its own.
      'enable-admission-plugins': 'OwnerReferencesPermissionEnforcement',
      'service-account-issuer': `https://127.0.0.1:${this.port}`,
      'service-account-key-file': this.path('accounts.key'),
      'service-account-signing-key-file': this.path('accounts.key'),
      'service-cluster-ip-range': '10.0.0.0/24',
      'endpoint-reconciler-type': 'none',
      'enable-priority-and-fairness': false,
    });
    await this.apiServer.printed('Serving securely');
    this.api ??= new Api(
      `https://127.0.0.1:${this.port}`,
      this.token,
      readFileSync(this.path('apiserver.crt')),
    );
    await until(() => this.api.get('/readyz'));

    // Started anew with the API server, since its own back-off after an outage would only make tests wait.
    this.kubeconfig ??= this.writeKubeconfig(this.token, 'default');
    this.controllers = this.run('kube-controller-manager', {
      kubeconfig: this.kubeconfig,
      controllers: CONTROLLERS.join(','),
      'leader-elect': false,
      'secure-port': 0,
      'kube-api-qps': 500,
      'kube-api-burst': 500,
    });
  }

  /** The path of a kubeconfig that has the rights of a service account, and no more. */
  async kubeconfigFor(namespace, account) {
    const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${account}/token`;
    const { status } = await this.api.post(path, { spec: {} });
    return this.writeKubeconfig(status.token, namespace);
  }

  /** Puts a webhook that never answers before the making of Jobs. Gives the means to take it away. */
  async stallJobs(jobsPath) {
    const [cert, key] = ['crt', 'key'].map((ending) => readFileSync(this.path(`apiserver.${ending}`)));
    let isAsked = false;
    const server = createServer({ cert, key }, () => (isAsked = true));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const webhook = {
      name: 'stall.godmode.test',
      clientConfig: { url: `https://127.0.0.1:${server.address().port}`, caBundle: cert.toString('base64') },
      rules: [{ apiGroups: ['batch'], apiVersions: ['v1'], operations: ['CREATE'], resources: ['jobs'] }],
      admissionReviewVersions: ['v1'],
      sideEffects: 'None',
      timeoutSeconds: 30,
    };
    await this.api.post(WEBHOOKS, { metadata: { name: 'stall' }, webhooks: [webhook] });
    // The API server takes a moment to learn of it. This Job is not valid, so it is never made.
    await until(() =>
      this.api.post(`${jobsPath}?timeout=1s`, { metadata: { name: 'probe' } }).catch(() => isAsked),
    );
    return async () => {
      await this.api.delete(`${WEBHOOKS}/stall`);
      server.close().closeAllConnections();
    };
  }

  async stop() {
    await this.stopApiServer();
    await this.etcd?.stop('SIGKILL');
    this.api?.close();
  }

  private async startEtcd() {
    this.etcdUrl = `http://127.0.0.1:${await freePort()}`;
    const peerUrl = `http://127.0.0.1:${await freePort()}`;
    this.etcd = this.run('etcd', {
      'data-dir': this.path('etcd'),
      'listen-client-urls': this.etcdUrl,
      'advertise-client-urls': this.etcdUrl,
      'listen-peer-urls': peerUrl,
      'initial-advertise-peer-urls': peerUrl,
      'initial-cluster': `default=${peerUrl}`,
      'unsafe-no-fsync': true,
    });
    await this.etcd.printed('ready to serve client requests');
  }

  private writeKubeconfig(token, namespace) {
    const path = this.path(`kubeconfig-${randomUUID()}`);
    const cluster = { server: this.api.url, 'certificate-authority': this.path('apiserver.crt') };
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'test', cluster }],
      users: [{ name: 'test', user: { token } }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test', namespace } }],
      'current-context': 'test',
    };
    writeFileSync(path, JSON.stringify(config), { mode: 0o600 });
    return path;
  }

  private run(program, options) {
    return new Process(programs[program], flags(options), { cwd: this.folder, env: { HOME: this.folder } });
  }

  /** The API server's own, for any other server on loopback that needs one. */
  certificate() {
    return { cert: readFileSync(this.path('apiserver.crt')), key: readFileSync(this.path('apiserver.key')) };
  }

  private path(name) {
    return join(this.folder, name);
  }
}
