import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { template } from './templates.mjs';

function bundleInto(folder) {
  // esbuild is a Go program, and would spend nearly half its time on collecting garbage.
  const env = { ...process.env, GOGC: 'off' };
  return promisify(execFile)(process.execPath, [join(__dirname, 'bundle.mjs'), folder], { env });
}

/** Node's arguments for the `godmode` command, in the form that starts soonest. */
export async function godmodeArgs() {
  if (process.env.TEST_UNBUNDLED) return [join(__dirname, '../../bin/godmode.js')];
  // V8 spends seconds on optimising code, which only the tests that make a load run long enough to repay.
  const makesLoad = /\/test\/(chaos\/|security\/fuzz)/.test(expect.getState().testPath);
  return [
    '--liftoff-only',
    ...(makesLoad ? [] : ['--no-opt']),
    // Most of what a process allocates as it starts is kept, so collecting garbage that early is wasted.
    '--min-semi-space-size=32',
    '--max-semi-space-size=32',
    '--initial-old-space-size=256',
    join(await template('bundle', bundleInto), 'godmode.js'),
  ];
}
