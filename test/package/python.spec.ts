import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { version } from '../../package.json';
import { programs } from '../support/programs.mjs';
import { registryEnv, ROOT, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const read = (...path) => readFileSync(join(...path), 'utf8');
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name).slice(folder.length + 1))
    .sort();

test("the Python package has the npm package's version and licence", () => {
  expect(read(ROOT, 'sdks/python/pyproject.toml')).toContain(`\nversion = "${version}"\n`);
  expect(read(ROOT, 'sdks/python/LICENSE')).toBe(read(ROOT, 'LICENSE'));
});

describeWith(['TEST_PYTHON', 'git'], 'Python, from the npm package unpacked outside the checkout,', () => {
  const source = join(ROOT, 'sdks/python/src/godmode');
  const modules = filesIn(source).filter((file) => /\.py$|^py\.typed$/.test(file));
  const uv = join(dirname(programs.TEST_PYTHON ?? ''), 'uv');
  let stack, holder, shipped, godmode;

  async function succeed(cwd, program, ...args) {
    const env = { ...registryEnv, UV_PYTHON: programs.TEST_PYTHON, UV_PYTHON_DOWNLOADS: 'never' };
    const result = await stack.start(program, args, { cwd, env }).result();
    expect(result).toMatchObject({ code: 0 });
    return result.stdout;
  }

  /** Runs the commands that `init` printed under a title. */
  function follow(cwd, printed, title) {
    const [, steps] = new RegExp(`${title}:\\n(.*?)\\n\\n`, 's').exec(printed);
    return succeed(cwd, 'sh', '-ec', `PATH="${dirname(uv)}:$PATH"\n${steps}`);
  }

  /** Gives a clone of what git would keep of a project, which is then deleted. */
  async function cloned(project) {
    const author = '-c user.name=Ada -c user.email=ada@example.com';
    await succeed(project, 'sh', '-ec', `git init -q && git add . && git ${author} commit -qm Start`);
    const clone = `${project}-clone`;
    await succeed(stack.folder, 'git', 'clone', '-q', project, clone);
    rmSync(project, { recursive: true });
    const kept = filesIn(clone).filter((file) => !file.startsWith('.git/'));
    expect(kept.filter((file) => /\.venv|cache/.test(dirname(file)))).toEqual([]);
    expect(kept.filter((file) => read(clone, file).includes(stack.folder))).toEqual([]);
    return clone;
  }

  async function runInDev(project, agents) {
    const dev = stack.start(godmode, ['dev'], { cwd: project });
    await dev.printed('God Mode is ready');
    const outputs = [];
    for (const agent of agents)
      outputs.push(JSON.parse(await succeed(project, godmode, 'run', agent, '{"name": "Ada"}')));
    expect(await dev.stop()).toBe(0);
    return outputs;
  }

  beforeAll(async () => {
    stack = await Stack.create([], { GODMODE_ADMIN_KEY: '', GODMODE_SECRET: '', GODMODE_DATA: '' });
    holder = stack.write({ 'package.json': '{"private": true}' });
    await succeed(ROOT, 'npm', 'pack', '--pack-destination', stack.folder);
    const tarball = join(stack.folder, `godmode-${version}.tgz`);
    // Unpacked, with the checkout's dependencies. install.spec.ts spends the time on a real install.
    const installed = join(holder, 'node_modules/godmode');
    mkdirSync(installed, { recursive: true });
    await succeed(installed, 'tar', '-xzf', tarball, '--strip-components=1');
    symlinkSync(join(ROOT, 'node_modules'), join(installed, 'node_modules'));
    shipped = join(installed, 'sdks/python');
    godmode = join(installed, 'bin/godmode.js');
  }, 600_000);
  afterAll(() => stack.stop());

  test('has its source, and no caches, tests or tools', () => {
    const others = ['LICENSE', 'README.md', 'pyproject.toml', 'src/worker_child.py'];
    expect(filesIn(shipped)).toEqual([...others, ...modules.map((file) => `src/godmode/${file}`)].sort());
  });

  describe.each([
    ['pip', [programs.TEST_PYTHON, '-m', 'pip', 'install', '--no-compile']],
    ['uv', [uv, 'pip', 'install']],
  ])('is installed by %s', (_name, install) => {
    async function wheel() {
      const folder = join(stack.folder, 'wheels');
      await succeed(stack.folder, uv, 'build', '--wheel', '--out-dir', folder, shipped);
      return join(folder, `godmode-${version}-py3-none-any.whl`);
    }

    test.each([
      ['a path', () => shipped],
      ['a wheel', wheel],
      ['a git URL', () => `git+file://${ROOT}#subdirectory=sdks/python`],
    ])('from %s', async (_from, requirement) => {
      const target = stack.write({
        'use.py': 'import godmode\nprint(godmode.Client.__module__, godmode.__file__)',
      });
      await succeed(target, ...install, '--no-deps', '--target', target, await requirement());
      expect(await succeed(target, programs.TEST_PYTHON, 'use.py')).toContain(
        ` ${target}/godmode/__init__.py`,
      );
      expect(existsSync(join(target, 'godmode/py.typed'))).toBe(true);
    });
  });

  test('makes a project for uv, whose clone passes its test, runs, and has its faults reported', async () => {
    const project = join(stack.folder, 'With uv');
    const printed = await succeed(stack.folder, godmode, 'init', '--python', project);
    // Where the project has no godmode of its own, npx would look for one on a registry.
    expect(printed).not.toContain('npx');
    await succeed(project, uv, 'sync');

    const clone = await cloned(project);
    // Even told to pass over `tool.uv.sources`, it takes the copy.
    await succeed(clone, uv, 'lock', '--locked', '--no-sources');
    expect(read(clone, 'uv.lock')).toContain('source = { directory = "vendor/godmode" }');
    expect(await follow(clone, printed, 'with uv')).toContain('1 passed');
    expect(await runInDev(clone, ['greet'])).toMatchObject([{ text: 'Hello, Ada!' }]);

    stack.write({ 'agents/broken.py': 'import godmode\n\n@godmode.agent\ndef broken(:\n' }, clone);
    const { code, stdout } = await stack.start(godmode, ['doctor'], { cwd: clone }).result();
    expect([code, stdout]).toEqual([1, expect.stringMatching(/FAIL +agents\/broken\.py:4: .*SyntaxError/)]);
    expect(stdout).toContain('Agents in agents: greet');
  }, 600_000);

  test('adds Python to a TypeScript project, for pip', async () => {
    await succeed(holder, godmode, 'init');
    const before = read(holder, 'package.json');
    const printed = await succeed(holder, godmode, 'init', '--python');
    expect(read(holder, 'package.json')).toBe(before);
    expect(printed).toContain('npx godmode dev');
    expect(await follow(holder, printed, 'with pip')).toContain('1 passed');
    expect(await runInDev(holder, ['hello', 'greet'])).toMatchObject([
      { greeting: 'Hello, Ada!' },
      { text: 'Hello, Ada!' },
    ]);
  }, 600_000);

  test("keeps a Python project's files, says what to add, and upgrades only the copy", async () => {
    const own = {
      'pyproject.toml': '[project]\nname = "mine"\nversion = "1"\nrequires-python = ">=3.11"\n',
      'agents/test_mine.py': 'import godmode.client\n\ndef test_mine():\n    assert godmode.client.Client\n',
    };
    // The build must not take a project's patterns for its own.
    const project = stack.write({ ...own, '.gitignore': 'client/\n', 'vendor/godmode/old.py': '' });
    await succeed(project, godmode, 'init', '--python');
    expect(filesIn(project)).toEqual(['.gitignore', ...Object.keys(own), 'vendor/godmode/old.py'].sort());

    rmSync(join(project, 'vendor/godmode'), { recursive: true });
    const printed = await succeed(project, godmode, 'init', '--python');
    for (const [name, text] of Object.entries(own)) expect(read(project, name)).toBe(text);
    expect(filesIn(join(project, 'vendor/godmode/src/godmode'))).toEqual(modules);
    const [, line] = /dependencies in pyproject.toml:\n(.*)/.exec(printed);
    stack.write({ 'pyproject.toml': `${own['pyproject.toml']}dependencies = [${line}]\n` }, project);
    expect(await follow(project, printed, 'with uv')).toContain('1 passed');
    for (const name of ['pyproject.toml', 'uv.lock']) expect(read(project, name)).not.toContain(project);
  }, 600_000);
});
