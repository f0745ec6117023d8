import { behavesAsALauncher } from '../support/launchers.js';
import { CLUSTER_PROGRAMS } from '../support/kubernetes/cluster.js';
import { describeWith } from '../support/suites.js';
import { describeFailures } from './launcher/failures.js';
import { describeImages } from './launcher/images.js';
import { describeLimits } from './launcher/limits.js';
import { describeOutages } from './launcher/outages.js';
import { describePools } from './launcher/pools.js';
import { describePython } from './launcher/python.js';
import { Rig } from './launcher/rig.js';

describeWith([...CLUSTER_PROGRAMS, 'helm', 'postgres', 'redis'], 'Jobs', () => {
  const rig = new Rig();
  beforeAll(() => rig.start());
  afterEach(() => rig.drained());
  afterAll(() => rig.stop());

  describe("from a pool's image, with no worker", () => {
    behavesAsALauncher(() => ({ api: rig.api, folder: rig.folder, url: rig.balancer.url }));
  });
  describePools(rig);
  describeImages(rig);
  describePython(rig);
  describeFailures(rig);
  describeLimits(rig);
  describeOutages(rig);
});
