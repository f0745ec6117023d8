import { statSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../package.json';
import { registryEnv, ROOT, Stack } from '../support/stack.js';

test('`npx godmode` in a built checkout leaves the build alone', async () => {
  const stack = await Stack.create();
  const builtAt = () => statSync(join(ROOT, 'dist/console/index.html')).mtimeMs;
  try {
    const before = builtAt();
    const options = { cwd: ROOT, env: { ...registryEnv, npm_config_cache: join(stack.folder, 'cache') } };
    const result = await stack.start('npx', ['godmode', '--version'], options).result();
    expect(result).toMatchObject({ code: 0, stdout: `${version}\n` });
    expect(builtAt()).toBe(before);
  } finally {
    await stack.stop();
  }
});
