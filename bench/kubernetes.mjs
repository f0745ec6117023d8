// Usage: node bench/kubernetes.mjs [TASKS]. Times the launcher against a real API server on loopback.
// It needs a build, and the programs of `npm run test:kubernetes`.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { createClient } from '../dist/libs/client/src/index.js';
import { freePort, until } from '../test/support/process.mjs';
import { percentile, timed } from './figures.mjs';
import { Rig } from './rig.mjs';

const TASKS = Number(process.argv[2] ?? 200);
const LIMIT = 20;
const WARM_UP = 3;
const NAMESPACE = 'jobs';
const JOBS = `/apis/batch/v1/namespaces/${NAMESPACE}/jobs`;
const ROOT = fileURLToPath(new URL('..', import.meta.url));
const REQUEST = { agent: 'box', input: { code: 'return { output: 1 }' } };

/** The tests' cluster is TypeScript. It is compiled within the checkout, where its packages are found. */
async function loadCluster(rig) {
  const support = join(ROOT, 'test/support');
  const folder = join(ROOT, 'dist/bench');
  mkdirSync(folder, { recursive: true });
  rig.defer(() => rmSync(folder, { recursive: true }));
  const outfile = join(folder, 'cluster.mjs');
  const contents = "export * from './kubernetes/cluster.js'; export * from './kubernetes/chart.js';";
  await build({
    stdin: { contents, resolveDir: support },
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    define: { __dirname: JSON.stringify(support) },
  });
  return import(pathToFileURL(outfile));
}

async function start(rig) {
  const { Cluster, applyRbac } = await loadCluster(rig);
  const cluster = await Cluster.create();
  rig.defer(() => cluster.stop());
  await cluster.namespace(NAMESPACE);
  const entrypoint = [process.execPath, join(ROOT, 'test/kubernetes/launcher/container.mjs')];
  cluster.kubelet.images.box = { entrypoint };

  const [port, key] = [await freePort(), randomBytes(32).toString('hex')];
  const url = `http://127.0.0.1:${port}`;
  const env = {
    KUBECONFIG: await applyRbac(cluster, NAMESPACE),
    GODMODE_PORT: port,
    GODMODE_ADMIN_KEY: key,
    GODMODE_SECRET: key,
    GODMODE_DATABASE_URL: (await rig.postgres()).url,
    GODMODE_REDIS_URL: (await rig.redis()).url,
    GODMODE_JOB_NAMESPACE: NAMESPACE,
    GODMODE_JOB_URL: url,
    GODMODE_JOB_LIMIT: LIMIT,
  };
  await rig.start(process.execPath, [join(ROOT, 'bin/godmode.js'), 'serve'], { env }).printed('is ready');
  const client = createClient({ url, key });
  await client.putAgent('box', { image: 'box', concurrency: TASKS });
  return { cluster, client };
}

/** Notes when a watch of its own first shows each task's Job, and the most Jobs that there have been. */
function watchJobs(rig, cluster) {
  const seen = { at: new Map(), most: 0 };
  const watching = new AbortController();
  rig.defer(() => watching.abort());
  void cluster.api.follow(JOBS, watching.signal, (jobs) => {
    seen.most = Math.max(seen.most, jobs.length);
    for (const { metadata } of jobs) {
      const id = metadata.labels['godmode/task'];
      if (!seen.at.has(id)) seen.at.set(id, performance.now());
    }
  });
  return seen;
}

const rig = new Rig();
try {
  const { cluster, client } = await start(rig);
  const seen = watchJobs(rig, cluster);
  const noneLeft = () => until(async () => (await cluster.api.list(JOBS)).length === 0);

  const waits = [];
  while (waits.length < WARM_UP + Math.ceil(TASKS / 4)) {
    const began = performance.now();
    const { id } = await client.submit(REQUEST);
    await client.wait(id);
    waits.push(seen.at.get(id) - began);
    await noneLeft();
  }
  const [median, high] = [50, 95].map((rank) => percentile(waits.slice(WARM_UP), rank).toFixed(0));
  console.log(`Submit to Job created: median ${median} ms, 95th percentile ${high} ms`);

  const burstMs = await timed(async () => {
    for (const { id } of await client.submitBatch(Array(TASKS).fill(REQUEST))) {
      assert.equal((await client.wait(id)).state, 'succeeded');
    }
    await noneLeft();
  });
  assert.ok(seen.most <= LIMIT);
  const seconds = (burstMs / 1000).toFixed(1);
  console.log(`${TASKS} tasks at once: ${seconds} s, at most ${seen.most} Jobs (limit ${LIMIT}), none left`);
} finally {
  await rig.stop();
}
