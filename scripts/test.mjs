import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { prepareCheckout, root } from './prepare-checkout.mjs';

prepareCheckout();
const jest = join(root, 'node_modules/jest/bin/jest.js');
const { status } = spawnSync(process.execPath, [jest, ...process.argv.slice(2)], {
  cwd: root,
  stdio: 'inherit',
});
process.exit(status ?? 1);
