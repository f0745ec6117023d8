import { describeWith } from '../support/suites.js';
import { python, pythonStack } from './support.js';

const PAYROLL = python`
  from godmode import agent

  @agent(name="payroll")
  async def run(fails: bool, ctx):
      paid = []

      def pay():
          paid.append("ada")
          if fails:
              raise ConnectionError("no answer")
          return "sent"

      try:
          result = await ctx.step("pay", pay)
      except ConnectionError as error:
          result = str(error)
      await ctx.wait_for("go")
      return result`;

describeWith(['TEST_PYTHON'], "G11: a step that has changed the handler's data", () => {
  let stack, api;

  beforeAll(async () => {
    stack = await pythonStack();
    api = await stack.supervisor();
    await stack.worker(api, stack.write({ 'payroll.py': PAYROLL }));
  });
  afterAll(() => stack.stop());

  test.each([
    [false, 'sent'],
    [true, 'no answer'],
  ])('stops the replay until it is skipped, where fails is %s', async (input, output) => {
    const task = await api.client.submit({ agent: 'payroll', input });
    await api.reasonIs(task, 'signal');
    await api.client.signal(task.id, 'go', 1);
    expect((await api.reasonIs(task, 'diverged')).message).toContain('`[0]` of the variable `paid` changed');

    await api.client.resumeTask(task.id, { skip: ['pay'] });
    expect(await api.client.wait(task.id)).toMatchObject({ state: 'succeeded', output });
  });
});
