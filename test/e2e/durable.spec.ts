import { approvals } from './durable/approvals.js';
import { artifacts } from './durable/artifacts.js';
import { chains } from './durable/chains.js';
import { childRetries } from './durable/child-retries.js';
import { children } from './durable/children.js';
import { defaults } from './durable/defaults.js';
import { forks } from './durable/forks.js';
import { gates } from './durable/gates.js';
import { graphs } from './durable/graphs.js';
import { largeMaps, mapLimit } from './durable/large-maps.js';
import { signals } from './durable/signals.js';
import { steps } from './durable/steps.js';
import { Flows } from '../support/flows.js';
import { describeWith, SET_UPS } from '../support/suites.js';

// One system for each set-up serves all the parts, since starting it is most of their time.
for (const { name, servers } of SET_UPS) {
  describeWith(servers, `durable work: ${name}`, () => {
    const flows = new Flows();
    beforeAll(() => flows.start(servers));
    afterAll(() => flows.stack.stop());

    for (const part of [
      steps,
      signals,
      approvals,
      children,
      childRetries,
      chains,
      largeMaps,
      graphs,
      gates,
      defaults,
      forks,
      artifacts,
    ])
      describe(part.name, () => part(flows, servers));
    // It moves half a gigabyte, so once is enough.
    if (servers.includes('redis')) describe(mapLimit.name, () => mapLimit(flows));

    test('none of that was an error of the supervisor', () => {
      expect(flows.api.process.logs.filter(({ level, duty }) => level === 'error' || duty)).toEqual([]);
    });
  });
}
