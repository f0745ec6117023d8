// Usage: measure.mjs SYSTEM[:VARIANT] WORKLOAD... It starts the system, measures it, and sends the figures to its parent.
import { CHANNEL_WORKLOADS } from './channels.mjs';
import { DURABLE_WORKLOADS } from './durable.mjs';
import { ECOSYSTEM_WORKLOADS } from './ecosystem.mjs';
import { FOOTPRINT_WORKLOADS } from './footprint.mjs';
import { Rig } from './rig.mjs';
import { Driver, WORKLOADS } from './workloads.mjs';

const [system, ...workloads] = process.argv.slice(2);
const [name, ...variant] = system.split(':');
const rig = new Rig();
process.once('SIGINT', () => rig.stop().finally(() => process.exit(1)));

let code = 0;
try {
  const { start } = await import(`./systems/${name}.mjs`);
  const driver = new Driver(await start(rig, { variant }));
  await driver.warmUp();
  const known = {
    ...WORKLOADS,
    ...DURABLE_WORKLOADS,
    ...CHANNEL_WORKLOADS,
    ...ECOSYSTEM_WORKLOADS,
    ...FOOTPRINT_WORKLOADS,
  };
  for (const workload of workloads) process.send(await known[workload](driver));
} catch (error) {
  console.error(error);
  code = 1;
}
await rig.stop();
process.exit(code);
