// Runs a module, such as pytest, with the interpreter that TEST_PYTHON names.
import { spawnSync } from 'node:child_process';

const python = process.env.TEST_PYTHON;
if (!python) {
  console.error('Set TEST_PYTHON to an interpreter that has sdks/python/requirements-dev.txt installed.');
  process.exit(1);
}
const { status, error } = spawnSync(python, ['-m', ...process.argv.slice(2)], { stdio: 'inherit' });
if (error) console.error(`Cannot run TEST_PYTHON: ${error.message}`);
process.exit(status ?? 1);
