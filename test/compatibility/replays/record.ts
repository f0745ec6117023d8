// Parks the tasks under the release in RELEASE_CHECKOUT, and dumps its database. That release then finishes them,
// which gives the outputs that every later one must give. docs/contributing.md has the command.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ModelServer } from '../../support/model-server.mjs';
import { Stack } from '../../support/stack.js';
import { dumpOf } from '../dump.js';
import { answer, DUMP, endOf, OUTPUTS, park, startWorker, wake } from './tasks.js';

test('records parked tasks', async () => {
  const model = await ModelServer.start(answer);
  const stack = await Stack.create(['postgres'], model.variables());
  stack.godmodeArgs = [join(process.env.RELEASE_CHECKOUT, 'bin/godmode.js')];
  try {
    const api = await stack.supervisor();
    const ids = await park(stack, api);
    writeFileSync(DUMP, await dumpOf(stack));
    await wake(api, ids);
    await startWorker(stack, api, 'restored');
    const outputs = {};
    for (const [name, id] of Object.entries(ids)) outputs[name] = await endOf(api, id);
    writeFileSync(OUTPUTS, `${JSON.stringify({ ids, outputs }, null, 2)}\n`);
  } finally {
    await stack.stop();
    await model.stop();
  }
});
