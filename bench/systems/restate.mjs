// One node with four partitions, which suits a small machine. A workflow, because only its result is kept.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http2';
import { join } from 'node:path';
import { freePort, until } from '../../test/support/process.mjs';
import { poster } from '../http.mjs';
import { handleInSteps } from '../task.mjs';

const SERVER = `../node_modules/@restatedev/restate-server-${process.platform}-${process.arch}/bin/restate-server`;

export async function work(port) {
  process.env.RESTATE_LOGGING = 'ERROR';
  // Its SDK needs this, which Node 20 lacks.
  Promise.withResolvers ??= () => {
    const parts = {};
    parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
    return parts;
  };
  const { createEndpointHandler, workflow } = await import('@restatedev/restate-sdk');
  const run = (context, input) => handleInSteps(input, (name, work) => context.run(name, work));
  const noop = workflow({ name: 'noop', handlers: { run } });
  await once(
    createServer(createEndpointHandler({ services: [noop] })).listen(port, '127.0.0.1'),
    'listening',
  );
}

function startServer(rig, ports) {
  const config = join(rig.folder, 'restate.toml');
  const settings = [
    `base-dir = "${join(rig.folder, 'restate')}"`,
    'default-num-partitions = 4',
    'disable-telemetry = true',
    'log-filter = "warn"',
    'listen-mode = "tcp"',
    `bind-address = "127.0.0.1:${ports.node}"`,
    `advertised-address = "http://127.0.0.1:${ports.node}/"`,
    `ingress.bind-address = "127.0.0.1:${ports.ingress}"`,
    `admin.bind-address = "127.0.0.1:${ports.admin}"`,
    'admin.disable-web-ui = true',
  ];
  writeFileSync(config, settings.join('\n'));
  rig.start(join(import.meta.dirname, SERVER), ['--config-file', config]);
}

export async function start(rig) {
  const ports = {};
  for (const role of ['node', 'ingress', 'admin', 'worker']) ports[role] = await freePort();
  startServer(rig, ports);
  const worker = await rig.worker(import.meta.url, ports.worker);
  const [admin, ingress] = [ports.admin, ports.ingress].map((port) => poster(`http://127.0.0.1:${port}`));
  await until(() => admin('/deployments', { uri: `http://127.0.0.1:${ports.worker}` }));

  const query = "SELECT count(*) AS count FROM sys_invocation_status WHERE completion_result = 'success'";
  const stored = async () => (await admin('/query', { query })).rows[0].count;
  await until(async () => (await stored()) === 0);

  return {
    tasks: 4000,
    tasksWithSteps: 2000,
    worker,
    submit: (input) => ingress(`/noop/${input.number}/run/send`, input),
    call: (input) => ingress(`/noop/${input.number}/run`, input),
    stored,
    // So its clock stops when its last handler has run, a little before that result is stored.
    isCountSlow: true,
  };
}
