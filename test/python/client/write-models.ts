// Run by `npm run python:models`.
import { writeFileSync } from 'node:fs';
import { generateModels, MODELS } from './models.js';

test("writes the Python client's models", async () => {
  if (!process.env.TEST_PYTHON) throw new Error('Set TEST_PYTHON, as docs/contributing.md describes.');
  writeFileSync(MODELS, await generateModels());
});
