// Starts `godmode dev` on the examples, runs a first task on each kind of agent, and stays up.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { prepareCheckout, root } from './prepare-checkout.mjs';

const FIRST_TASKS = [
  ['persistent', 'search', { query: 'idempotency key' }],
  ['dynamic', 'csv-profiler', { csv: 'city,rain\nBergen,2250\nCairo,18' }],
];

function godmode(args, stdout) {
  // The first tasks are for the `dev` that starts here, whatever else the shell points at.
  const env = { ...process.env, GODMODE_URL: '', GODMODE_KEY: '' };
  return spawn(process.execPath, [join(root, 'bin/godmode.js'), ...args], {
    cwd: root,
    env,
    stdio: ['ignore', stdout, 'inherit'],
  });
}

/** What `dev` prints once it is ready. It ends with the curl line. */
async function readBanner(dev) {
  const lines = [];
  for await (const line of createInterface({ input: dev.stdout })) {
    lines.push(line);
    if (line.includes('curl ')) return lines.join('\n');
  }
  return undefined;
}

prepareCheckout();
const dev = godmode(['dev', 'examples'], 'pipe');
dev.on('exit', (code) => process.exit(code ?? 1));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => dev.kill(signal));

const banner = await readBanner(dev);
if (banner) {
  for (const [mode, agent, input] of FIRST_TASKS) {
    const json = JSON.stringify(input);
    console.log(`\nA ${mode} agent:\n$ npx godmode run ${agent} '${json}'`);
    await once(godmode(['run', agent, json], 'inherit'), 'exit');
  }
  console.log(`${banner}\n\nPress Ctrl-C to stop.`);
}
