import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Authority } from '../support/certificates.js';
import { Release } from '../support/kubernetes/chart.js';
import { Cluster, CLUSTER_PROGRAMS } from '../support/kubernetes/cluster.js';
import { defineOperatorResources } from '../support/kubernetes/operators.js';
import { programs } from '../support/programs.mjs';
import { scriptedAgent } from '../support/scripted.js';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const PYTHON = `
import os, urllib.request as r
key = {'Authorization': 'Bearer ' + os.environ['GODMODE_KEY']}
r.urlopen(r.Request(os.environ['GODMODE_URL'] + '/v1/attempt/result', b'{"output": "trusted"}', key))`;

describeWith([...CLUSTER_PROGRAMS, 'helm', 'postgres', 'openssl', 'python'], 'a release with TLS', () => {
  let cluster, stack, release, client;

  beforeAll(async () => {
    [cluster, stack] = await Promise.all([Cluster.create(), Stack.create(['postgres'])]);
    await Promise.all([
      cluster.namespace('fleet'),
      cluster.namespace('jobs'),
      defineOperatorResources(cluster),
    ]);
    const authority = new Authority(join(stack.folder, 'authority'));
    const { cert, key } = authority.issue();
    const text = (file) => readFileSync(file, 'utf8');
    await cluster.api.post('/api/v1/namespaces/fleet/secrets', {
      metadata: { name: 'internal' },
      type: 'kubernetes.io/tls',
      stringData: { 'tls.crt': text(cert), 'tls.key': text(key), 'ca.crt': text(authority.cert) },
    });
    const folder = stack.write({
      'agents/host.js': scriptedAgent({ name: 'host' }),
      'agents/boxed.js': scriptedAgent({ name: 'boxed', mode: 'dynamic' }),
      'agents/python.yaml': 'name: python\nimage: python:3',
    });
    cluster.kubelet.images = {
      'godmode:0.1.0': cluster.godmodeImage(folder),
      'python:3': { entrypoint: [programs.python, '-c', PYTHON] },
    };
    release = new Release(cluster, 'fleet');
    const values = {
      postgres: { url: stack.postgres.url },
      tls: { secretName: 'internal', caSecret: 'internal' },
      supervisor: { replicas: 1 },
      workers: { main: { replicas: 1, builtins: false, minReadySeconds: 0 } },
      jobs: { namespace: 'jobs' },
      ingress: { enabled: true, host: 'godmode.example.com' },
      monitoring: { serviceMonitor: { enabled: true } },
    };
    await release.install(values, '--wait');
    client = {
      GODMODE_URL: (await release.api()).url.replace('http:', 'https:'),
      GODMODE_KEY: (await release.secret('godmode-keys')).GODMODE_ADMIN_KEY,
      NODE_EXTRA_CA_CERTS: authority.cert,
    };
  }, 240_000);
  afterAll(async () => {
    await cluster.stop();
    await stack.stop();
  });

  test.each([
    ['a worker', 'host'],
    ["a Job from a pool's image", 'boxed'],
    ['a Job from any other image', 'python'],
  ])('%s trusts the supervisors', async (_name, agent) => {
    const code = `return (await fetch(process.env.GODMODE_URL + '/healthz')).ok && 'trusted'`;
    const run = stack.godmode(['run', agent, JSON.stringify({ code })], { env: client });
    expect(await run.result()).toMatchObject({ code: 0, stdout: expect.stringContaining('trusted') });
  });

  test('a worker gets the authority, and not the private key beside it', () => {
    const [{ manifest }] = release.pods('worker');
    const files = readdirSync(join(cluster.kubelet.folder, manifest.metadata.uid), { recursive: true });
    expect(files.filter((file) => /\.(crt|key)$/.test(file) && !file.startsWith('tmp/'))).toEqual([
      'ca/ca.crt',
    ]);
  });

  test('the Ingress and the ServiceMonitor name the port of the Service, and speak HTTPS to it', async () => {
    const read = (group, kind) => cluster.api.get(`${group}/v1/namespaces/fleet/${kind}/godmode`);
    const [{ name }] = (await read('/api', 'services')).spec.ports;
    const ingress = await read('/apis/networking.k8s.io', 'ingresses');
    expect(ingress.spec.rules[0].http.paths[0].backend.service.port).toEqual({ name });
    expect(ingress.metadata.annotations['nginx.ingress.kubernetes.io/backend-protocol']).toBe('HTTPS');
    expect((await read('/apis/monitoring.coreos.com', 'servicemonitors')).spec.endpoints).toMatchObject([
      {
        port: name,
        scheme: 'https',
        tlsConfig: { serverName: 'godmode.fleet.svc', ca: { secret: { name: 'internal', key: 'ca.crt' } } },
      },
    ]);
  });
});
