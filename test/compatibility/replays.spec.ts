import { readFileSync } from 'node:fs';
import { ModelServer } from '../support/model-server.mjs';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';
import { answer, DUMP, endOf, OUTPUTS, startWorker, wake } from './replays/tasks.js';

const { ids, outputs } = JSON.parse(readFileSync(OUTPUTS, 'utf8'));

describeWith(
  ['postgres'],
  'a task that 0.1.0 parked ends with the values and keys that it would have had',
  () => {
    let stack, model, api;
    beforeAll(async () => {
      model = await ModelServer.start(answer);
      stack = await Stack.create(['postgres'], model.variables());
      await stack.postgres.query(readFileSync(DUMP, 'utf8'));
      api = await stack.supervisor();
      await wake(api, ids);
      await startWorker(stack, api, 'restored');
    });
    afterAll(async () => {
      await stack.stop();
      await model.stop();
    });

    test.each(Object.keys(ids).filter((name) => name !== 'reversed'))('%s', async (name) =>
      expect(await endOf(api, ids[name])).toEqual(outputs[name]),
    );

    test('but one that 0.1.0 would have let succeed after its `catch` had reversed it is stopped', async () => {
      expect(await endOf(api, ids.reversed)).toMatchObject({ code: 'diverged', step: 'reverse' });
    });
  },
);
