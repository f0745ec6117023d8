// What God Mode costs when it has nothing to do: the time to start, and the CPU at rest.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { root } from '../scripts/prepare-checkout.mjs';
import { percentile, timed } from './figures.mjs';

const STARTS = 5;
const IDLE = { agents: 50, restMs: 60_000, measureMs: 60_000 };

/** Over all its threads. */
function cpuMsOf({ pid }) {
  const threads = readdirSync(`/proc/${pid}/task`);
  const nanoseconds = threads.map(
    (id) => readFileSync(`/proc/${pid}/task/${id}/schedstat`, 'utf8').split(' ')[0],
  );
  return nanoseconds.reduce((sum, each) => sum + each / 1e6, 0);
}

async function medianOf(measure) {
  const times = [];
  while (times.length < STARTS) times.push(await measure());
  return percentile(times, 50);
}

export const FOOTPRINT_WORKLOADS = {
  /** In a project that `godmode init` has made. */
  async start({ system: { rig } }) {
    const options = { cwd: rig.folder, env: { PATH: process.env.PATH, GODMODE_PORT: 0 } };
    const godmode = (...args) =>
      rig.start(process.execPath, [join(root, 'bin/godmode.js'), ...args], options);
    async function timeDev() {
      const dev = godmode('dev');
      const ms = await timed(() => dev.printed('God Mode is ready'));
      await dev.stop();
      return ms;
    }
    await godmode('init').exited;
    return {
      firstDevMs: await timeDev(),
      devMs: await medianOf(timeDev),
      helpMs: await medianOf(() => timed(() => godmode('--help').exited)),
    };
  },

  /** Each agent has run a task, so that its queue is open. */
  async idle({ system: { rig, godmode, client, supervisor } }) {
    const names = Array.from({ length: IDLE.agents }, (_, index) => `idle-${index}`);
    const folder = join(rig.folder, 'idle');
    mkdirSync(folder);
    writeFileSync(
      join(folder, 'agents.mjs'),
      `export default ${JSON.stringify(names)}.map((name) => ({ name, run() {} }));`,
    );
    await godmode(['worker', folder]).printed('The worker is ready');
    await Promise.all(names.map((agent) => client.run({ agent })));

    await sleep(IDLE.restMs);
    const before = cpuMsOf(supervisor);
    await sleep(IDLE.measureMs);
    return { idlePercent: ((cpuMsOf(supervisor) - before) / IDLE.measureMs) * 100 };
  },
};
