import { Flows } from '../support/flows.js';
import { describeWith, SET_UPS } from '../support/suites.js';
import { afterUndo } from './payments/after-undo.js';
import { replay } from './payments/replay.js';
import { retries } from './payments/retries.js';
import { undo } from './payments/undo.js';

for (const { name, servers } of [SET_UPS[0], SET_UPS[2]]) {
  describeWith(servers, `work that moves money: ${name}`, () => {
    const flows = new Flows();
    beforeAll(() => flows.start(servers));
    afterAll(() => flows.stack.stop());

    for (const part of [replay, retries, undo, afterUndo]) describe(part.name, () => part(flows));

    test('none of that was an error of the supervisor', () => {
      expect(flows.api.process.logs.filter(({ level, duty }) => level === 'error' || duty)).toEqual([]);
    });
  });
}
