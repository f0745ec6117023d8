import { describeDynamicAgents } from '../support/dynamic-agents.js';
import { programs } from '../support/programs.mjs';
import { describeWith } from '../support/suites.js';

// test/security has the weaker level, and all that needs the stronger one.
describeWith(['procfs'], 'dynamic agents', () =>
  describeDynamicAgents(programs.bubblewrap ? 'namespaces' : 'process', 'auto'),
);
