import { join } from 'node:path';
import { testScenarios } from '../scenarios/suite.js';
import { describeWith } from '../support/suites.js';
import { commandVariables } from './support.js';

describeWith(['TEST_PYTHON'], 'the scenarios in Python', () => {
  testScenarios(join(__dirname, 'scenarios'), ['python', 'python-over-http'], commandVariables());
});
