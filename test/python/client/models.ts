// The Python client's models of the supervisor's answers, generated from its OpenAPI document.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { programs } from '../../support/programs.mjs';
import { ROOT, Stack } from '../../support/stack.js';

export const MODELS = join(ROOT, 'sdks/python/src/godmode/client/models.py');

const SCHEMAS = ['Approval', 'Artifact', 'MapResult', 'Memory', 'RecalledMemory', 'Step', 'Task'];
/** A newer supervisor may widen these, and its answers must still be read. */
const CONSTRAINTS = ['enum', 'maximum', 'maxLength', 'minimum', 'minLength', 'pattern'];
const HEADER = `"""The supervisor's answers. Generated from its OpenAPI document by \`npm run python:models\`; do not edit."""`;
const OPTIONS = [
  ['--input-file-type', 'openapi'],
  ['--openapi-include-schemas', ...SCHEMAS],
  ['--output-model-type', 'pydantic_v2.BaseModel'],
  ['--target-python-version', '3.11'],
  ['--custom-file-header', HEADER],
  ['--untyped-value-type', 'pydantic.JsonValue'],
  ['--extra-fields', 'allow', '--use-generic-base-class'],
  ['--model-name-map', '{"Error": "StepError"}'],
  ['--formatters', 'builtin'],
  ['--snake-case-field', '--strict-nullable', '--use-annotated', '--use-union-operator'],
  ['--use-field-description', '--use-schema-description', '--use-single-line-docstring'],
].flat();

function withoutConstraints(key, value) {
  if (key === 'additionalProperties' && this.properties) return undefined;
  // A field may have such a name too, and its value is then a schema.
  const isSchema = typeof value === 'object' && !Array.isArray(value);
  return CONSTRAINTS.includes(key) && !isSchema ? undefined : value;
}

const runModule = (args, input) =>
  execFileSync(programs.TEST_PYTHON, ['-m', ...args], { input, cwd: ROOT, encoding: 'utf8' });

export async function generateModels() {
  const stack = await Stack.create();
  try {
    const { body } = await (await stack.supervisor()).http('GET', '/openapi.json');
    const document = JSON.stringify({ ...body, paths: {} }, withoutConstraints);
    const code = runModule(['datamodel_code_generator', ...OPTIONS], document);
    const fixed = runModule(['ruff', 'check', '--fix', '--quiet', '--stdin-filename', MODELS], code);
    return runModule(['ruff', 'format', '--stdin-filename', MODELS], fixed);
  } finally {
    await stack.stop();
  }
}
