// Usage: node bench/scale.mjs [history] [crowd] [overload] [soak]. With no name it runs them all. Build first.
import { printVerdicts } from './figures.mjs';
import { Rig } from './rig.mjs';
import { crowd } from './scale/crowd.mjs';
import { history } from './scale/history.mjs';
import { overload } from './scale/overload.mjs';
import { soak } from './scale/soak.mjs';

/** Each prints its figures, and gives its targets. */
const TRIALS = { history, crowd, overload, soak };

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(TRIALS)) {
  const rig = new Rig();
  process.once('SIGINT', () => rig.stop().finally(() => process.exit(1)));
  try {
    printVerdicts(await TRIALS[name](rig));
  } finally {
    await rig.stop();
  }
}
process.exit();
