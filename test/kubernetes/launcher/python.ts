import { dirname } from 'node:path';
import { PYTHON_SOURCE } from '../../python/support.js';
import { programs } from '../../support/programs.mjs';
import { describeWith } from '../../support/suites.js';
import { CORE } from './rig.js';

const agentNamed = (name) => `
import asyncio
import shutil

from godmode import agent


@agent(name="${name}", mode="dynamic")
async def pay(input, ctx):
    paid = await ctx.step("pay", lambda: f"attempt {ctx.task.attempt}", undo=lambda paid: print("undid", paid))
    if input == "hang" and ctx.task.attempt == 1:
        print("hanging")
        await asyncio.Event().wait()
    if input == "wait" and not (await ctx.wait_for("go")).value:
        raise RuntimeError("Refused.")
    return {"paid": paid, "node": shutil.which("node")}
`;

export function describePython(rig) {
  describeWith(['TEST_PYTHON'], 'a Python agent', () => {
    beforeAll(async () => {
      const { cluster, stack } = rig;
      cluster.kubelet.images['test/python:1'] = {
        entrypoint: [programs.TEST_PYTHON, '-m', 'godmode', 'pay.py'],
        folder: stack.write({ 'pay.py': agentNamed('in-image') }),
        env: { PATH: dirname(programs.TEST_PYTHON), PYTHONPATH: PYTHON_SOURCE },
      };
      await rig.put('in-image', { image: 'test/python:1' });

      const folder = stack.write({ 'pay.py': agentNamed('in-pool') });
      const python = { GODMODE_PYTHON: programs.TEST_PYTHON };
      cluster.kubelet.images['test/both:1'] = cluster.godmodeImage(folder, python);
      const pool = { ...python, GODMODE_POOL: 'python', GODMODE_IMAGE: 'test/both:1' };
      expect(await rig.register(folder, pool)).toMatchObject({ code: 0 });
    });

    async function signalled(agent, value) {
      const task = await rig.api.client.submit({ agent, input: 'wait', retry: { attempts: 1 } });
      await rig.api.reasonIs(task, 'signal');
      await rig.drained();
      await rig.api.client.signal(task.id, 'go', value);
      return rig.api.client.wait(task.id);
    }

    test('runs in an image that has no Node', async () => {
      expect(await rig.api.client.run({ agent: 'in-image' })).toEqual({ paid: 'attempt 1', node: null });
    });

    describe.each([
      ['in-image', 'test/python:1'],
      ['in-pool', 'test/both:1'],
    ])('%s', (agent, image) => {
      test('parks without a pod, and replays in another', async () => {
        expect(await signalled(agent, true)).toMatchObject({
          attempt: 2,
          output: { paid: 'attempt 1' },
          routing: expect.stringContaining(image),
        });
      });

      test('is undone in a Job of its own', async () => {
        const { error, undo } = await signalled(agent, false);
        expect(error.message).toBe('Refused.');
        await rig.api.logged({ id: undo.taskId }, 'undid attempt 1');
        expect((await rig.api.client.wait(undo.taskId)).state).toBe('succeeded');
      });

      test('spends no retry and repeats no step when its pod is deleted', async () => {
        const task = await rig.api.client.submit({ agent, input: 'hang', retry: { attempts: 1 } });
        await rig.api.logged(task, 'hanging');
        const { manifest } = await rig.podOf(task);
        await rig.cluster.api.delete(`${CORE}/pods/${manifest.metadata.name}`);
        expect((await rig.api.client.wait(task.id)).output.paid).toBe('attempt 1');
        expect(await rig.outcomesOf(task)).toEqual(['lost', 'succeeded']);
      });
    });
  });
}
