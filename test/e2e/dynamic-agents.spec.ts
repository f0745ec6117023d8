import { describeDynamicAgents } from '../support/dynamic-agents.js';
import { canMakeNamespaces } from '../support/programs.mjs';
import { describeWith } from '../support/suites.js';

// test/security has the weaker level, and all that needs the stronger one.
describeWith(['procfs', 'postgres'], 'dynamic agents', () =>
  describeDynamicAgents(canMakeNamespaces() ? 'namespaces' : 'process', 'auto'),
);
