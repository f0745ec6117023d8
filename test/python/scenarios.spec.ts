import { join } from 'node:path';
import { testScenarios } from '../scenarios/suite.js';
import { programs } from '../support/programs.mjs';
import { describeWith } from '../support/suites.js';

describeWith(['TEST_PYTHON'], 'the scenarios in Python', () => {
  testScenarios(join(__dirname, 'scenarios'), ['python'], { GODMODE_PYTHON: programs.TEST_PYTHON });
});
