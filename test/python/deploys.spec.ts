import { describeWith } from '../support/suites.js';
import { python, pythonStack } from './support.js';

const shop = (name, model, fields = '') => python`
  from pydantic import BaseModel, create_model
  from godmode import agent

  class ${model}(BaseModel):
      cents: int
      ${fields}

  Made = create_model("Other", size=(int, ...))

  def quote() -> ${model}:
      return ${model}(cents=1)

  def look():
      import lazy
      return [lazy.Note(text="kept"), Made(size=2)]

  @agent(name="${name}")
  async def run(ctx):
      results = [await ctx.step("quote", quote), *await ctx.step("look", look)]
      await ctx.wait_for("go")
      return {type(each).__name__: each for each in results}`;

const LAZY = 'from dataclasses import dataclass\n@dataclass\nclass Note:\n    text: str';
const UNCHANGED = { Note: { text: 'kept' }, Other: { size: 2 } };

describeWith(['TEST_PYTHON'], "a parked task's typed results, after a deploy", () => {
  let stack, api;
  const tasks = {};

  beforeAll(async () => {
    stack = await pythonStack();
    api = await stack.supervisor();
    const after = {
      optional: shop('optional', 'Quote', 'currency: str = "usd"'),
      required: shop('required', 'Quote', 'currency: str'),
      renamed: shop('renamed', 'Offer'),
    };
    const filesOf = (textOf) =>
      Object.fromEntries(Object.keys(after).map((name) => [`${name}.py`, textOf(name)]));
    const folder = stack.write({ 'lazy.py': LAZY, ...filesOf((name) => shop(name, 'Quote')) });
    const worker = await stack.worker(api, folder);
    for (const agent of Object.keys(after)) {
      tasks[agent] = await api.client.submit({ agent });
      await api.reasonIs(tasks[agent], 'signal');
    }
    await worker.stop();
    await stack.worker(
      api,
      stack.write(
        filesOf((name) => after[name]),
        folder,
      ),
    );
    for (const { id } of Object.values(tasks)) await api.client.signal(id, 'go', 1);
  });
  afterAll(() => stack.stop());

  test('a new field gets its default', async () => {
    const { output } = await api.client.wait(tasks.optional.id);
    expect(output).toEqual({ Quote: { cents: 1, currency: 'usd' }, ...UNCHANGED });
  });

  test("a renamed class is found by the function's annotation", async () => {
    expect((await api.client.wait(tasks.renamed.id)).output).toEqual({ Offer: { cents: 1 }, ...UNCHANGED });
  });

  test('a new field with no default stops the task', async () => {
    const { message } = await api.reasonIs(tasks.required, 'diverged');
    expect(message).toContain('"quote" cannot be read: Quote now needs the field `currency`');
  });
});
