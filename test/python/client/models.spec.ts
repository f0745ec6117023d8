import { readFileSync } from 'node:fs';
import { describeWith } from '../../support/suites.js';
import { generateModels, MODELS } from './models.js';

describeWith(['TEST_PYTHON'], "the Python client's models", () => {
  test('are what `npm run python:models` generates from the OpenAPI document', async () => {
    expect(readFileSync(MODELS, 'utf8')).toBe(await generateModels());
  });
});
