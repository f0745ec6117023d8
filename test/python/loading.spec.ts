import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../support/process.mjs';
import { programs } from '../support/programs.mjs';
import { describeWith } from '../support/suites.js';
import { python, pythonStack } from './support.js';

const saying = (name, value, fields = '') => python`
  from godmode import agent

  @agent(name="${name}"${fields})
  async def run():
      return ${value}`;

const TYPESCRIPT = { 'other.ts': `export default { name: 'other', run: () => 'runs on' };` };

const FILES = {
  ...TYPESCRIPT,
  'typed.py': python`
    from __future__ import annotations
    import godmode
    from pydantic import BaseModel, Field

    @godmode.agent(capabilities=["sums"], timeout="1m", retry={"attempts": 2, "backoff": "1s"})
    async def typed(order: Order, ctx: godmode.Context) -> Receipt:
        """Adds an order up."""
        return Receipt(cents=sum(order.prices))

    class Order(BaseModel):
        prices: list[int] = Field(min_length=1)

    class Receipt(BaseModel):
        cents: int`,
  // Named as modules of the standard library and of an installed package are.
  'email.py': saying('email', '__import__("email.utils").utils.parseaddr("A <a@b.c>")[1]'),
  'pydantic.py': saying('pydantic', '"mine"'),
  'with-dash.py': saying('with-dash', '1'),
  'shop/__init__.py': '',
  'shop/prices.py': 'TEA = 3',
  'shop/till.py': `from .prices import TEA\n${saying('till', 'TEA')}`,
  'caller.py': `from typed import typed\n${saying('caller', 'typed.name')}`,
  'factory.py': python`
    from godmode import Agent
    def make(name):
        return Agent(lambda: name, name=name)
    made = [make(name) for name in ("first", "second")]`,
  'alias.py': python`
    import godmode as gm
    @gm.agent(name="shadowed")
    def run(): return "shadowed"
    @gm.agent(name="shadowing")
    def run(): return "shadowing"`,
  'windows.py': `\ufeff${saying('windows', '"é"').replaceAll('\n', '\r\n')}`,
  'script.py': 'import godmode\nopen("script-ran", "w")',
  'test_typed.py': 'from godmode import agent\nopen("script-ran", "w")',
  'venv/lib/python3.11/site-packages/x.py': 'from godmode import agent\nopen("script-ran", "w")',

  'syntax.py': 'from godmode import agent\n\n@agent\nasync def syntax(:\n    pass',
  'missing.py': `import os\nimport no_such_package\n${saying('missing', '1')}`,
  'deep.py': `import faulty\n${saying('deep', '1')}`,
  'faulty.py': '\n\nratio = 1 / 0',
  'exits.py': `import sys\nsys.exit(3)\n${saying('exits', '1')}`,
  'fields.py': python`
    import socket
    from godmode import agent

    @agent(
        name="misspelt",
        concurency=3,
    )
    async def misspelt(): ...

    @agent(timeout=30)
    async def bare(): ...

    @agent
    async def opaque(input: socket.socket): ...

    @agent
    async def many(first: int, second: int): ...

    @agent
    async def sound():
        return "sound"`,
};

describeWith(['TEST_PYTHON'], 'Python files in an agents folder', () => {
  let stack, api, worker;
  const errorsOf = ({ logs }) => logs.filter(({ level }) => level === 'error').map(({ msg }) => msg);

  beforeAll(async () => {
    stack = await pythonStack();
    api = await stack.supervisor();
    stack.write(FILES, join(stack.folder, 'agents'));
    worker = await stack.worker(api, 'agents');
  });
  afterAll(() => stack.stop());

  test('annotations give the schemas, and the docstring the description', async () => {
    expect(await api.client.agent('typed')).toMatchObject({
      description: 'Adds an order up.',
      capabilities: ['sums'],
      input: { required: ['prices'], properties: { prices: { items: { type: 'integer' }, minItems: 1 } } },
      output: { properties: { cents: { type: 'integer' } } },
    });
    expect(await api.client.run({ needs: ['sums'], input: { prices: [1, 2] } })).toEqual({ cents: 3 });
    await expect(api.client.submit({ agent: 'typed', input: { prices: [] } })).rejects.toMatchObject({
      code: 'invalid_input',
    });
  });

  test.each([
    ['email', 'a@b.c'],
    ['pydantic', 'mine'],
    ['with-dash', 1],
    ['till', 3],
    ['caller', 'typed'],
    ['second', 'second'],
    ['shadowed', 'shadowed'],
    ['windows', 'é'],
    ['sound', 'sound'],
    ['other', 'runs on'],
  ])('%s loads', async (agent, output) => {
    expect(await api.client.run({ agent })).toBe(output);
  });

  test('a script, a test and an installed package are not run', () => {
    expect(existsSync(join(stack.folder, 'script-ran'))).toBe(false);
  });

  test('each fault is reported with its line', () => {
    expect(errorsOf(worker).sort()).toEqual(
      [
        /^agents\/exits.py:2: .*SystemExit: 3/,
        /^agents\/faulty.py:3: .*ZeroDivisionError: division by zero/,
        /^agents\/fields.py:10: The agent "bare" .*timeout: 30 is not a duration/,
        /^agents\/fields.py:13: The agent "opaque" .*input: .*socket/,
        /^agents\/fields.py:16: The agent "many" .*takes \(input, ctx\)/,
        /^agents\/fields.py:6: The agent "misspelt" .*concurency/,
        /^agents\/missing.py:2: .*No module named 'no_such_package'. Install it for \S+python/,
        /^agents\/syntax.py:4: .*SyntaxError: /,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test('a task for an agent that did not load is told why', async () => {
    await expect(api.client.submit({ agent: 'syntax' })).rejects.toThrow(/syntax.py:4: .*SyntaxError/);
  });

  describe('a worker of its own', () => {
    async function faultsWith(files, env) {
      const other = await stack.worker(api, stack.write({ ...TYPESCRIPT, ...files }), env);
      await other.stop();
      return errorsOf(other);
    }

    test('names an interpreter that is missing', async () => {
      const files = { 'a.py': saying('a', '1') };
      expect(await faultsWith(files, { GODMODE_PYTHON: '/nowhere/python' })).toEqual([
        expect.stringContaining(
          'a.py:1: GODMODE_PYTHON names /nowhere/python, and there is no such program.',
        ),
      ]);
      expect(await faultsWith(files, { GODMODE_PYTHON: '', PATH: stack.folder })).toEqual([
        expect.stringContaining('needs Python 3.11 or later, and there is no python3.'),
      ]);
    });

    test('finds the .venv above the file, and names the packages that it lacks', async () => {
      const project = stack.write({
        'agents/a.py': saying('a', '1'),
        'agents/other.ts': TYPESCRIPT['other.ts'],
      });
      await stack.start(programs.TEST_PYTHON, ['-m', 'venv', '--without-pip', join(project, '.venv')]).exited;
      const other = await stack.worker(api, join(project, 'agents'), { GODMODE_PYTHON: '' });
      await other.stop();
      expect(errorsOf(other)).toEqual([
        expect.stringContaining(`${project}/.venv/bin/python lacks pydantic and httpx2`),
      ]);
    });

    test('names the line at which an import hangs', async () => {
      const files = { 'slow.py': `import time\ntime.sleep(600)\n${saying('slow', '1')}` };
      expect(await faultsWith(files)).toEqual([
        expect.stringMatching(/slow.py:2: .*did not load within 27s/),
      ]);
    });
  });
});

describeWith(['TEST_PYTHON'], 'Python files in dev', () => {
  let stack;
  afterAll(() => stack.stop());

  test('a file and its modules are reloaded, and one with a fault keeps its last good version', async () => {
    stack = await pythonStack();
    const folder = join(stack.folder, 'agents');
    const late = (mode) => saying(mode, '__import__("words").WORD', `, mode="${mode}"`);
    stack.write(
      { 'host.py': late('persistent'), 'runner.py': late('dynamic'), 'words.py': 'WORD = "one"' },
      folder,
    );
    const { client, process } = await stack.dev('agents');
    const says = (agent, word) => until(async () => (await client.run({ agent })) === word);

    for (const word of ['one', 'two', 'six']) {
      writeFileSync(join(folder, 'words.py'), `WORD = "${word}"`);
      await Promise.all([says('persistent', word), says('dynamic', word)]);
    }
    writeFileSync(join(folder, 'host.py'), `${late('persistent')}(`);
    await process.printed(/host.py:6: .*SyntaxError/);
    expect(await client.run({ agent: 'persistent' })).toBe('six');

    mkdirSync(join(folder, 'new'));
    writeFileSync(join(folder, 'new/added.py'), saying('added', '"here"'));
    await says('added', 'here');
    rmSync(join(folder, 'new'), { recursive: true });
    await until(async () => (await client.agent('added')).workers === 0);
  });
});
