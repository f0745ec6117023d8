import { join } from 'node:path';
import { testScenarios } from './suite.js';

testScenarios(join(__dirname, 'agents'), ['typescript', 'http']);
